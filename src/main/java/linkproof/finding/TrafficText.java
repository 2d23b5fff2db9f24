package linkproof.finding;

import static linkproof.Words.count;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import linkproof.Words;
import linkproof.fabric.Direction;
import linkproof.fabric.End;
import linkproof.finding.Figures.BadPart;
import linkproof.finding.Figures.Extent;
import linkproof.finding.Figures.Place;
import linkproof.finding.Figures.Readings;
import linkproof.units.Durations;

/** The words for what transfers showed. */
record TrafficText(Finding finding) {
    String of(Figures.OfTraffic figures) {
        return switch (figures) {
            case BadPart bad -> part(bad);
            case Figures.BadLink bad ->
                LinkText.of(finding, bad, symptom(bad.readings(), true))
                        + support(bad.readings())
                        + advised(bad.readings(), LinkText.advice(finding, bad.located()));
            case Figures.EitherPart(List<Place> parts, Readings readings) -> either(parts, readings);
            case Figures.BadPair(Readings readings, boolean nicsWork) -> pair(readings, nicsWork);
            case Figures.Unlocated unlocated -> unlocated(unlocated);
            case Figures.Intermittent bad -> UnsteadyText.of(finding, bad);
            case Figures.KeptBusy busy -> UnsteadyText.of(finding, busy);
            case Figures.Errors errors -> new CounterText(finding).of(errors);
            case Figures.Drops drops -> new CounterText(finding).of(drops);
            case Figures.RoseBetweenRuns rise -> new CounterText(finding).of(rise);
            case Figures.Congested congested -> congestion(congested);
            case Figures.EvenlySlow slow -> evenlySlow(slow);
            case Figures.IsolatedRails(List<List<Integer>> rails, long transfers) ->
                "Nothing passes between "
                        + (rails.isEmpty()
                                ? "any two rails"
                                : "rails " + Words.firstFew(rails, two -> two.getFirst() + " and " + two.getLast()))
                        + ", though each carries traffic of its own. That leaves " + count(transfers, "pair")
                        + " unmeasured. If the fabric is built so, run with --pairs rail; if not, check the routing between rails.";
            case Figures.Lacking(long transfers, End src, End dst) ->
                lacking(count(transfers, "pair"), src + " to " + dst);
            case Figures.Miswired(List<Figures.Plug> nics) -> miswired(nics);
            case Figures.OnlyEpisodes _ -> "";
        };
    }

    private String lacking(String pairs, String example) {
        return switch (finding.cause()) {
            case "unproven" ->
                "The NICs' counters could not prove the path of " + pairs + ", such as " + example
                        + ", and --require-proof is set. Check that the ports' byte counters can be read and have not saturated. Those of a port in another namespace cannot.";
            case "too-short" ->
                "The limit on speed could not be checked: " + pairs + ", such as " + example
                        + ", timed little more than the start-up. Give more --iterations, a larger size, or a --duration instead.";
            default ->
                pairs + " went unmeasured with no fault to account for it, such as " + example
                        + ". Resume the run, or run again.";
        };
    }

    /** The name of a part at the start of a sentence. */
    static String opening(Place part, Finding finding) {
        String name =
                part.scope() == Extent.PAIR ? "the pair of " + finding.src() + " and " + finding.dst() : name(part);
        return part.host() != null ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    static String episodes(Episode.Log log) {
        return log.gravest().stream().map(TrafficText::episode).collect(Collectors.joining(" "))
                + (log.others() == 0 ? "" : " It had " + count(log.others(), "other such episode") + ".");
    }

    /** The times are those of whole intervals, rounded outwards, so that the trouble lies between them. */
    private static String episode(Episode episode) {
        String what = switch (episode.trouble()) {
            case DECLINED -> "It slowed to " + Words.percent(episode.lowestShare()) + " of its first speed";
            case UNREACHABLE -> "It delivered nothing";
            case WRONG_PATH -> "Its bytes crossed another NIC";
            case FLAPPED -> "Its link was down";
            case CORRUPT -> "It delivered corrupt data";
            case LOST -> "It was gone";
        };
        return what + " between " + episode.from().truncatedTo(ChronoUnit.SECONDS) + " and "
                + episode.until().plusMillis(999).truncatedTo(ChronoUnit.SECONDS) + ", from "
                + Durations.format(Duration.ofMillis(Math.round(episode.secondsIntoTheStage() * 1000)))
                + " into the stage.";
    }

    private static String name(Place part) {
        String onRail = part.rail() == null ? "" : " on rail " + part.rail();
        return switch (part.scope()) {
            case NIC -> part.host() + " " + part.nic();
            case NODE -> String.valueOf(part.host());
            case LINK -> "the cable from " + part.switchName();
            case UPLINK -> "the uplink of " + part.switchName() + onRail;
            case SWITCH -> "switch " + part.switchName() + onRail;
            case RAIL -> "rail " + part.rail() + " (" + part.nic() + ")";
            case SPINE -> "the spine" + onRail;
            case PAIR, FABRIC -> "the whole fabric";
        };
    }

    private String part(BadPart bad) {
        Direction direction = Objects.requireNonNull(finding.direction());
        String verb = direction == Direction.SEND
                ? "sends"
                : direction == Direction.RECEIVE ? "receives" : "sends and receives";
        String extent = switch (bad.part().scope()) {
            case NIC ->
                "with " + (bad.withEveryPartner() && bad.partners() > 1 ? "all " : "")
                        + count(bad.partners(), "partner") + " tried";
            case UPLINK, SPINE -> "in " + count(bad.readings().transfers(), "pair") + " that cross leaf switches";
            default -> "in " + count(bad.readings().transfers(), "pair") + " of its " + count(bad.partners(), "NIC");
        };
        return opening(bad.part(), finding) + " " + verb + " " + symptom(bad.readings(), false) + ", " + extent
                + (bad.otherDirectionWorks()
                        ? "; it " + (direction == Direction.SEND ? "receives" : "sends") + " normally."
                        : ".")
                + support(bad.readings()) + inventory(bad) + advised(bad.readings(), advice(bad));
    }

    /** The usual advice is for where nothing else explains it. */
    private String advised(Readings readings, String usual) {
        if (readings.packets() instanceof Figures.PacketLimit(int largest, int sent)) {
            return " Packets of up to " + largest + " bytes get through and larger ones do not, though the NICs send "
                    + sent + ". Raise the MTU of the switch ports on the way, or lower that of the NICs.";
        }
        return " " + (finding.oddSettings().isEmpty() ? usual : FindingText.SET_UP_FIRST);
    }

    /** Follows a verb; or with {@code plural}, the word "transfers". */
    private String symptom(Readings readings, boolean plural) {
        if (readings.loss() instanceof Figures.Loss(double share, double peers)) {
            return (plural ? "run " : "") + "with "
                    + String.format(Locale.ROOT, "%.2g%% of packets sent again, against ", 100 * share)
                    + (peers == 0 ? "none" : String.format(Locale.ROOT, "%.2g%%", 100 * peers)) + " for "
                    + (plural ? "their" : "its") + " peers";
        }
        if (readings.speed() != null) {
            return (plural ? "run at " : "at ") + FindingText.speed(readings.speed(), plural ? "their" : "its");
        }
        if (finding.cause().endsWith("wrong-path")) {
            return (plural ? "cross" : "by") + " another NIC than the one named";
        }
        return (plural ? "deliver " : "") + (finding.cause().endsWith("corrupt") ? "corrupt data" : "nothing");
    }

    private static String support(Readings readings) {
        Long retests = readings.retests();
        return (retests == null
                        ? ""
                        : retests == 0
                                ? " It was not retested."
                                : " That stands after " + count(retests, "retest") + ".")
                + (readings.firstError() == null
                        ? ""
                        : " The first such row says: " + Words.sentence(readings.firstError()))
                + counters(readings.counters());
    }

    private static String counters(Map<String, Long> rises) {
        return rises.isEmpty() ? "" : " Counters rose meanwhile: " + CounterText.rises(rises) + ".";
    }

    private String inventory(BadPart bad) {
        if (bad.preflight() instanceof Figures.OfInventory why) {
            return " Preflight says why: " + InventoryText.of(finding, why);
        }
        List<String> facts = new ArrayList<>();
        if (bad.inventory() instanceof Figures.NicFacts(Long rate, String address, Integer width, Integer maxWidth)) {
            if (rate != null) {
                facts.add("its port is up at " + InventoryText.bits(rate));
            }
            if (width != null && maxWidth != null) {
                facts.add("its PCIe link at " + address + " is x" + width + " of x" + maxWidth);
            }
        }
        return facts.isEmpty() ? "" : " By the inventory, " + String.join(", and ", facts) + ".";
    }

    private String advice(BadPart bad) {
        if (bad.onlyInGpuMemory()) {
            return "That is in GPU memory; from host memory it is good, so the cables are not at fault. Check "
                    + (bad.gpu() == null ? "the GPUs'" : "GPU " + bad.gpu() + ": its")
                    + " PCIe link, ACS, the IOMMU and the peer-memory module.";
        }
        if (finding.cause().equals("wrong-path")) {
            return "Check the routes and source rules (`ip rule`). If NICs share a subnet or a switch, run "
                    + SetUpText.ARP_COMMANDS + ".";
        }
        boolean dead = finding.cause().equals("unreachable");
        return switch (bad.part().scope()) {
            case NIC ->
                dead
                        ? "Check its cable, its switch port and its address."
                        : "Check its cable, its switch port, its PCIe slot and its firmware.";
            case NODE ->
                dead
                        ? "Check the node's cables, addresses, routes and firewall."
                        : "Check what its NICs share: PCIe, memory, IOMMU and power settings, and other load on the node.";
            case LINK, UPLINK -> "Check that switch's links to the spine.";
            case SWITCH -> "Check that switch's ports, configuration and log.";
            case RAIL -> "Check that rail's switches, and the settings that its NICs share.";
            case SPINE -> "Check the spine switches, their routing, and whether the leaves are oversubscribed.";
            case PAIR, FABRIC ->
                "Check what all NICs share: routes, firewall, GID index, traffic class, MTU and flow control.";
        };
    }

    private String either(List<Place> parts, Readings readings) {
        return "Transfers between " + parts.stream().map(TrafficText::name).collect(Collectors.joining(" and ")) + " "
                + symptom(readings, true)
                + ", over " + count(readings.transfers(), "pair")
                + ". Either would explain it, and no other transfer could choose." + support(readings)
                + advised(
                        readings,
                        "Run again with "
                                + (finding.suspectSwitches().isEmpty()
                                        ? "a third node."
                                        : "nodes of a third leaf switch."));
    }

    private String pair(Readings readings, boolean nicsWork) {
        String ends = readings.transfers() > 1
                ? "between " + finding.src() + " and " + finding.dst()
                : "from " + finding.src() + " to " + finding.dst();
        return "Transfers " + ends + " " + symptom(readings, true)
                + (nicsWork
                        ? ". Each NIC works with other partners." + support(readings)
                                + advised(readings, "Check the route between them, and any filter on it.")
                        : ". No other transfer could tell the pair from its NICs." + support(readings)
                                + advised(readings, "Run again with another node, which tells them apart."));
    }

    private String unlocated(Figures.Unlocated rows) {
        return count(rows.readings().transfers(), "transfer") + " " + symptom(rows.readings(), true)
                + (rows.retested()
                        ? ", and no one part explains them."
                        : ", and the run ended before retests could confirm that or name a part.")
                + " The NICs in most of them are "
                + Words.firstFew(rows.commonestNics().entrySet(), nic -> nic.getKey() + " (" + nic.getValue() + ")")
                + "."
                + support(rows.readings())
                + (rows.retested()
                        ? advised(
                                rows.readings(),
                                "Check the cables between switches; --topology and --routes help a run to name them.")
                        : " Resume the run, or run again.");
    }

    private String congestion(Figures.Congested load) {
        String worst = load.worstSrc() + " to " + load.worstDst();
        String measured = load.shares() instanceof Figures.Shares(double median, double lowest, Speed.HeldTo reference)
                ? "ran at a median of " + Words.percent(median) + " of their share of "
                        + FindingText.dueUnderLoad(reference) + "; the worst was " + worst + ", at "
                        + Words.percent(lowest)
                : "delivered nothing, such as " + worst;
        String where = finding.suspects().stream()
                .findFirst()
                .map(shared ->
                        " All have an end on " + shared.host() + (shared.nic() == null ? "" : " " + shared.nic()) + ".")
                .orElse(
                        finding.switchName() != null
                                ? " All cross the uplink of " + finding.switchName() + "."
                                : load.leaves().isEmpty()
                                        ? ""
                                        : " All cross the spine, between " + Words.firstFew(load.leaves()) + ".");
        return "Under load, " + load.transfers() + " of " + count(load.ofTransfers(), "transfer") + " " + measured
                + ". "
                + (load.goodAlone() == load.transfers()
                        ? "Each passes"
                        : load.goodAlone() + " of them were tried, and pass")
                + " alone." + where + counters(load.counters())
                + " Check for oversubscribed uplinks, uneven ECMP hashing, flow control (PFC, ECN), and PCIe or memory that a node's NICs share.";
    }

    private static String evenlySlow(Figures.EvenlySlow slow) {
        LongFunction<String> share = rate -> InventoryText.bits(8 * rate) + ", which is "
                + Words.percent((double) rate / slow.ceilingBytesPerSecond());
        String ceiling = InventoryText.bits(8 * slow.ceilingBytesPerSecond());
        Figures.Trial trial = slow.withMorePaths();
        return "The fabric is evenly slow" + (slow.acrossRails() ? " across rails" : "") + ": of "
                + count(slow.transfers(), "comparable pair")
                + ", the faster ones have a median of " + share.apply(slow.bytesPerSecond())
                + (slow.limitedByPcie()
                        ? " of the " + ceiling + " that their ports and PCIe links can carry"
                        : " of their ports' " + ceiling)
                + ". At least " + Words.percent(slow.leastShare()) + " is expected."
                + (trial == null
                        ? ""
                        : " Alone and over " + trial.paths() + " paths, " + count(trial.transfers(), "pair")
                                + " had a median of " + share.apply(trial.bytesPerSecond()) + ".")
                + (trial != null && trial.enough()
                        ? " So the NICs can carry their rate. Run with --paths " + trial.paths()
                                + " if this run had fewer; otherwise check for oversubscription."
                        : " Check what all nodes share: MTU, traffic class, flow control, PCIe and IOMMU settings, and oversubscription.");
    }

    private String miswired(List<Figures.Plug> nics) {
        return nics.stream()
                        .map(plug -> plug.nic() + " cannot reach its own rail, "
                                + plug.nic().rail() + ", but reaches rail " + plug.reachesRail()
                                + (plug.plannedSwitch() == null
                                        ? ""
                                        : "; the topology puts it on " + plug.plannedSwitch())
                                + (plug.plannedPort() == null ? "" : " port " + plug.plannedPort()) + ". ")
                        .collect(Collectors.joining())
                + (finding.suspects().isEmpty()
                        ? "Check where these cables are plugged in, and the order of this node's NICs."
                        : "As many nodes are cabled the one way as the other, so either may be wrong. Check the cables of all suspects, and the order of --nics.");
    }
}
