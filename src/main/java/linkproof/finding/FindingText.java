package linkproof.finding;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.fabric.Direction;
import linkproof.fabric.End;
import linkproof.topology.SwitchCable;
import linkproof.units.Bandwidth;
import linkproof.units.Durations;
import org.jspecify.annotations.Nullable;

/** Puts findings into words, for every report. No other code words a finding, and none reads these words. */
public final class FindingText {
    static final String SET_UP_FIRST = "Rule out its set-up before any hardware.";

    private final BiFunction<Integer, String, String> hostOfRank;

    /** @param hostOfRank what a report calls a host, given a rank and its name */
    public FindingText(BiFunction<Integer, String, String> hostOfRank) {
        this.hostOfRank = hostOfRank;
    }

    /** What was measured, then what to check. */
    static String message(Finding finding) {
        String times = finding.episodes() == null ? "" : " " + TrafficText.episodes(finding.episodes());
        return switch (finding.figures()) {
            case Figures.OnlyEpisodes(Figures.Place part) ->
                TrafficText.opening(part, finding) + " did not hold up under load." + times
                        + " Check temperatures, cables and transceivers, and the logs of the nodes and switches then.";
            case Figures.OfTraffic traffic ->
                new TrafficText(finding).of(traffic)
                        + (finding.oddSettings().isEmpty()
                                ? ""
                                : " Unlike on the rest of its rail, "
                                        + finding.oddSettings().stream()
                                                .map(OddSetting::toString)
                                                .collect(Collectors.joining("; "))
                                        + ".")
                        + times;
            case Figures.OfSetUp setUp -> SetUpText.of(finding, setUp);
            case Figures.OfCabling cabling -> CablingText.of(finding, cabling);
            case Figures.OfInventory inventory -> InventoryText.of(finding, inventory) + times;
            case Figures.Dropped drop -> RegressionText.of(finding, drop);
            case Figures.LinkDropped drop -> RegressionText.of(finding, drop);
            case Figures.Stored _ -> finding.message() + times;
            case null -> finding.message() + times;
        };
    }

    static String together(Finding finding, List<Finding> regressions) {
        return finding.message()
                + regressions.stream()
                        .map(same -> "\nThe history shows the same fault, as " + same.id() + ". " + same.message())
                        .collect(Collectors.joining());
    }

    /** The detail of a slow row, which has its own figure beside it. */
    public static String ofRow(Speed speed) {
        return speed instanceof Speed.ByRate rate ? share(rate, "its") : speed(speed, "its");
    }

    public static String ofCollidedRow() {
        return "disturbed: it may have shared a link, and its parts have done better";
    }

    public static String ofBusyRow() {
        return "disturbed: a host was short of CPU, or a NIC had other traffic";
    }

    public static String ofLoadedRow(double share, Speed.HeldTo reference) {
        return Words.percent(share) + " of its share of " + dueUnderLoad(reference);
    }

    /** The part and the cause in one line. */
    public String title(Finding finding) {
        String age = finding.age() == null ? null : "[" + finding.age() + "]";
        return words(
                words(finding.kind().toString(), part(finding)) + ":",
                finding.cause(),
                finding.ends() != null && finding.ends().size() == 2 && finding.direction() == Direction.SEND
                        ? "one way"
                        : doing(finding.direction()),
                cabling(finding),
                age,
                finding.known() == null ? null : "[" + finding.known() + "]");
    }

    /** The message and then every candidate, in paragraphs. */
    public List<String> body(Finding finding) {
        List<String> candidates = new ArrayList<>();
        finding.suspects()
                .forEach(suspect -> candidates.add(words(
                        hostOfRank.apply(suspect.rank(), suspect.host()), suspect.nic(), doing(suspect.direction()))));
        finding.suspectSwitches().forEach(name -> candidates.add("switch " + name));
        List<SwitchCable> links = Objects.requireNonNullElse(finding.suspectLinks(), List.of());
        if (!links.isEmpty()) {
            candidates.add(Words.plural(links.size(), "cable") + " " + Words.firstFew(links));
        }
        finding.suspectRails().forEach(rail -> candidates.add("rail " + rail));
        return Stream.of(
                        finding.message().lines(),
                        Stream.of("Suspects: " + String.join("; ", candidates)).filter(_ -> !candidates.isEmpty()),
                        Optional.ofNullable(finding.known()).map(Known::note).map(note -> "Note: " + note).stream())
                .flatMap(lines -> lines)
                .toList();
    }

    /** As it reads after "sends at": its own figure first, then the one that it was held to. */
    static String speed(Speed speed, String whose) {
        return switch (speed) {
            case Speed.ByRate rate -> new Bandwidth((double) rate.bytesPerSecond()) + ", " + share(rate, whose);
            case Speed.ByLatency(long own, long reference, Speed.HeldTo heldTo) ->
                "a latency of " + time(own)
                        + switch (heldTo) {
                            case PEERS -> ", against " + time(reference) + " for " + whose + " peers";
                            case LIMIT, PORT -> ", above --max-latency (" + time(reference) + ")";
                            case BASELINE ->
                                String.format(
                                        Locale.ROOT,
                                        ", %.1f times %s baseline of %s",
                                        (double) own / reference,
                                        whose,
                                        time(reference));
                        };
        };
    }

    static String dueUnderLoad(Speed.HeldTo reference) {
        return reference == Speed.HeldTo.LIMIT ? "--min-bandwidth" : "what pairs carry alone";
    }

    private static String share(Speed.ByRate rate, String whose) {
        Bandwidth reference = new Bandwidth((double) rate.referenceBytesPerSecond());
        return Words.percent((double) rate.bytesPerSecond() / rate.referenceBytesPerSecond()) + " of "
                + switch (rate.reference()) {
                    case PEERS -> whose + " peers' " + reference;
                    case LIMIT -> "--min-bandwidth (" + reference + ")";
                    case PORT -> "the " + reference + " that TCP must reach on " + whose + " ports";
                    case BASELINE -> whose + " baseline of " + reference;
                };
    }

    private static String time(long nanos) {
        return Durations.format(Duration.ofNanos(nanos));
    }

    private @Nullable String part(Finding finding) {
        if (finding.host() != null) {
            return words(
                    finding.rank() == null ? finding.host() : hostOfRank.apply(finding.rank(), finding.host()),
                    finding.nic());
        }
        if (finding.src() != null && finding.dst() != null) {
            return nic(finding.src()) + " -> " + nic(finding.dst());
        }
        return finding.cable()
                .map(SwitchCable::toString)
                .orElse(finding.switchName() != null ? finding.switchName() : Objects.toString(finding.rail(), null));
    }

    private String nic(End end) {
        return hostOfRank.apply(end.rank(), end.host()) + " " + end.nic();
    }

    private static @Nullable String cabling(Finding finding) {
        boolean plugged = finding.switchName() != null && (finding.switchPort() != null || finding.host() != null);
        List<String> places = Stream.concat(
                        Stream.of(finding.switchName()
                                        + (finding.switchPort() == null ? "" : " port " + finding.switchPort()))
                                .filter(_ -> plugged),
                        new TreeMap<>(finding.labels())
                                .entrySet().stream().map(label -> label.getKey() + " " + label.getValue()))
                .toList();
        return places.isEmpty() ? null : "(" + String.join(", ", places) + ")";
    }

    private static @Nullable String doing(@Nullable Direction direction) {
        return switch (direction) {
            case SEND -> "sending";
            case RECEIVE -> "receiving";
            case BOTH -> "both ways";
            case null -> null;
        };
    }

    private static String words(@Nullable String... words) {
        return Stream.of(words).filter(Objects::nonNull).collect(Collectors.joining(" "));
    }
}
