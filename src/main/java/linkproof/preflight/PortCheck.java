package linkproof.preflight;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.fabric.Bond;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.finding.Finding;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import linkproof.units.Bandwidth;
import org.jspecify.annotations.Nullable;

/** What is wrong with a NIC's port: its state, its bond, its link layer and its rate. */
final class PortCheck {
    private final @Nullable Long expectedRate;
    private final List<Votes<String>> linkLayersByRail = new ArrayList<>();
    private final List<Optional<Long>> ratesByRail = new ArrayList<>();
    private final List<Optional<Integer>> bondSizesByRail = new ArrayList<>();

    /** The ports of the compute fabric are all each other's peers. Those that the user chose may differ by rail. */
    PortCheck(List<Node> nodes, int rails, Settings settings) {
        expectedRate = settings.find(Keys.EXPECT_RATE)
                .map(rate -> Math.round(rate.bytesPerSecond() * 8))
                .orElse(null);
        Optional<Long> ofTheFabric = new Votes<Long>(
                        nodes.stream().flatMap(node -> node.nics().stream()).toList(), Nic::trueRate)
                .usualBest()
                .filter(_ -> Census.isOneFabric(settings));
        for (int rail = 0; rail < rails; rail++) {
            List<Nic> peers = RailPositions.onRail(nodes, rail);
            linkLayersByRail.add(new Votes<>(peers, nic -> nic.software() ? null : nic.linkLayer()));
            ratesByRail.add(Stream.of(ofTheFabric, new Votes<Long>(peers, Nic::trueRate).usualBest())
                    .flatMap(Optional::stream)
                    .max(Long::compare));
            bondSizesByRail.add(new Votes<Integer>(
                            peers,
                            nic -> nic.bond() == null
                                    ? null
                                    : nic.bond().members().size())
                    .usualBest());
        }
    }

    /** The gravest first, given the NIC before and after the run. */
    List<Flaw> flaws(Nic before, Nic after, int rail) {
        Optional<Flaw> bond = bond(before, rail);
        return Stream.of(
                        service(before, after),
                        bond.or(() -> bond(after, rail).map(Flaw::duringTheRun)),
                        linkLayer(before, rail),
                        rate(before, rail).filter(_ -> bond.isEmpty()))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Flaw> service(Nic before, Nic after) {
        if (!before.isUp()) {
            String what = switch (before.state()) {
                case ABSENT -> " is missing. ";
                case DOWN -> " is down. ";
                case MISROUTED -> " is misrouted. ";
                case UNUSABLE, GPU_UNUSABLE, MEMLOCK_LIMITED, UP -> " cannot be used. ";
            };
            return Optional.of(outOfService(before.state(), before.name() + what + problem(before)));
        }
        if (!after.isUp()) {
            String text = before.name() + " went out of service during the run. " + problem(after);
            return Optional.of(outOfService(after.isPresent() ? after.state() : Nic.State.DOWN, text)
                    .duringTheRun());
        }
        if (before.linkDowns() == null || after.linkDowns() == null || after.linkDowns() <= before.linkDowns()) {
            return Optional.empty();
        }
        return Optional.of(Flaw.ofTheHost(
                        "flapped",
                        "Its link went down " + Words.count(after.linkDowns() - before.linkDowns(), "time")
                                + " during the run, and came back. Check its cable, transceivers and switch port.")
                .duringTheRun());
    }

    static Flaw outOfService(Nic.State state, String text) {
        return switch (state) {
            case ABSENT -> Flaw.ofTheHost("absent", text);
            case DOWN -> Flaw.ofHostOrRail("port-down", text);
            case MISROUTED -> Flaw.ofTheHost("wrong-path", text);
            case GPU_UNUSABLE -> new Flaw(Finding.Kind.GPU, "unusable", text, false);
            case MEMLOCK_LIMITED -> Flaw.ofTheHost("memlock", text);
            case UNUSABLE, UP -> Flaw.ofHostOrRail("unusable", text);
        };
    }

    private Optional<Flaw> bond(Nic nic, int rail) {
        Bond bond = nic.bond();
        if (bond == null || !nic.isUp()) {
            return Optional.empty();
        }
        String details = "`cat /proc/net/bonding/" + bond.name() + "`.";
        if (!bond.dead().isEmpty()) {
            return Optional.of(Flaw.ofHostOrRail(
                    "bond",
                    "In the bond " + bond.name() + " of " + nic.name() + ", "
                            + Words.firstFew(bond.dead(), member -> member.name() + " " + member.problem())
                            + ". Check that member's cable and switch port, and " + details));
        }
        return bondSizesByRail
                .get(rail)
                .filter(usual -> bond.members().size() < usual)
                .map(usual -> Flaw.ofTheHost(
                        "bond",
                        "The bond " + bond.name() + " of " + nic.name() + " has only "
                                + Words.firstFew(bond.members(), Bond.Member::name) + ", and those of its peers have "
                                + usual + " members. Check " + details));
    }

    private Optional<Flaw> linkLayer(Nic nic, int rail) {
        Votes<String> layers = linkLayersByRail.get(rail);
        return layers.commonest()
                .filter(usual -> !nic.software() && nic.linkLayer() != null && !usual.equals(nic.linkLayer()))
                .map(usual -> Flaw.ofTheHost(
                        "link-layer",
                        "Its link layer is " + nic.linkLayer() + ", and " + layers.of(usual) + " of the "
                                + layers.total() + " ports on its rail have " + usual
                                + ". Check the port's link type, and the order of --nics."));
    }

    private Optional<Flaw> rate(Nic nic, int rail) {
        Long rate = nic.trueRate();
        if (rate == null) {
            return Optional.empty();
        }
        UnaryOperator<String> text = reference -> "Its link runs at " + bits(rate) + "; " + reference
                + ". Check its cable, and the speed and width set on its switch port.";
        return expectedRate != null && rate < expectedRate
                ? Optional.of(Flaw.ofTheHost("rate", text.apply("--expect-rate is " + bits(expectedRate))))
                : ratesByRail
                        .get(rail)
                        .filter(usual -> rate < usual)
                        .map(usual -> Flaw.ofHostOrRail("rate", text.apply("its peers run at " + bits(usual))));
    }

    private static String bits(long bitsPerSecond) {
        return Bandwidth.ofBitsPerSecond((double) bitsPerSecond).inBits();
    }

    static String problem(Nic nic) {
        return Words.sentence(Objects.requireNonNullElse(nic.problem(), "It is " + nic.state()));
    }
}
