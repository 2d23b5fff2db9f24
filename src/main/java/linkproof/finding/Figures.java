package linkproof.finding;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import linkproof.Spelling;
import linkproof.fabric.BusyWith;
import linkproof.fabric.Direction;
import linkproof.fabric.End;
import linkproof.fabric.Gpu;
import linkproof.topology.CableEnd;
import linkproof.topology.SwitchCable;
import org.jspecify.annotations.Nullable;

/** What a finding rests on. {@link FindingText} puts it into words, and JSON has it as {@code figures}. */
@JsonDeserialize(as = Figures.Stored.class)
public sealed interface Figures {
    /** Those of a finding that was read back, whose message is shown as it was stored. */
    record Stored(@JsonValue JsonNode json) implements Figures {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        public Stored {}
    }

    /** What transfers showed. */
    sealed interface OfTraffic extends Figures {}

    /** What addresses, settings and calls showed before any traffic. */
    sealed interface OfSetUp extends Figures {}

    /** What files and LLDP showed of the cables. */
    sealed interface OfCabling extends Figures {}

    /** What the inventory showed. */
    sealed interface OfInventory extends Figures {}

    /** The sorts of part that a finding can name. */
    enum Extent {
        NIC,
        NODE,
        PAIR,
        LINK,
        UPLINK,
        SWITCH,
        RAIL,
        SPINE,
        FABRIC;

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    /** A part by its names. A rail has the name of one of its NICs, and a link its ends in place of a switch. */
    record Place(
            Extent scope,
            @Nullable String host,
            @Nullable String nic,
            @JsonProperty("switch") @Nullable String switchName,
            @Nullable Integer rail) {}

    /**
     * Some bad rows with one symptom.
     *
     * @param speed the median, if they are slow
     * @param loss the median, if they are lossy
     * @param retests null where the symptom is never retested
     * @param firstError the detail of the first
     * @param counters how far each rose, by its name and its NIC, largest first
     */
    record Readings(
            int transfers,
            @Nullable Speed speed,
            @Nullable Loss loss,
            @Nullable Long retests,
            @Nullable String firstError,
            @Nullable PacketLimit packets,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Long> counters) {}

    /** A part that the bad rows single out.
     *
     * @param partners of a NIC, those with which it was bad; of a larger part, its NICs
     * @param preflight what the inventory had shown of a NIC, which explains it
     * @param gpu that of a NIC that is bad only in GPU memory
     */
    record BadPart(
            Place part,
            @JsonUnwrapped Readings readings,
            int partners,
            boolean withEveryPartner,
            boolean otherDirectionWorks,
            @Nullable NicFacts inventory,
            @Nullable Figures preflight,
            boolean onlyInGpuMemory,
            @Nullable Gpu gpu)
            implements OfTraffic {}

    /** In bytes of IP: the largest packet that gets through, and the largest that the NICs send. */
    record PacketLimit(int largestPassing, int sent) {}

    /** Packets sent again for each one delivered. */
    record Loss(double share, double peersShare) {}

    /** How much is sure of a fault between switches. */
    enum Located {
        CABLE,
        /** One of the cables between two switches. */
        PARALLEL_CABLES,
        /** Whatever follows the last switches that answered a trace. */
        BEYOND_THE_LAST_HOP,
        /** Every cable of a switch. */
        SWITCH,
        /** Whatever some neighbouring nodes share, where the leaves are not known. */
        UNNAMED_LEAF,
        /** One of several that the same transfers cross. */
        EITHER,
        /** Some link on the ways to and from a leaf, or between any leaves. */
        ABOVE_THE_LEAVES;

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    /** Its share is of the transfers over it, those that were bad. */
    record BadLink(Located located, @JsonUnwrapped Readings readings, double share, boolean otherDirectionWorks)
            implements OfTraffic {}

    record NicFacts(
            @Nullable Long rateBitsPerSecond,
            @Nullable String pcieAddress,
            @Nullable Integer pcieWidth,
            @Nullable Integer pcieMaxWidth) {}

    /** Each of the parts would explain it. */
    record EitherPart(List<Place> parts, @JsonUnwrapped Readings readings) implements OfTraffic {}

    record BadPair(@JsonUnwrapped Readings readings, boolean nicsWorkWithOthers) implements OfTraffic {}

    /**
     * Bad rows with no part to their name.
     *
     * @param commonestNics how many of them each is in, most first
     * @param retested false where the run ended before it could locate them
     */
    record Unlocated(@JsonUnwrapped Readings readings, Map<String, Long> commonestNics, boolean retested)
            implements OfTraffic {}

    /**
     * Physical errors during the run.
     *
     * @param errorsPerBit of the counter that rose most; null where the NIC carried nothing
     */
    record Errors(
            Map<String, Long> counters,
            long bits,
            @Nullable Double errorsPerBit,
            double limit,
            boolean reachedItsCeiling)
            implements OfTraffic {}

    /** Packets that a NIC threw away, for each that it carried. */
    record Drops(Map<String, Long> counters, double share, double peersShare) implements OfTraffic {}

    /** How far counters rose between the end of the last run in the history and the start of this one. */
    record RoseBetweenRuns(Map<String, Long> counters, Instant since) implements OfTraffic {}

    /** Transfers that stayed slow while this took a share of their time, or of the NIC. */
    record KeptBusy(int transfers, BusyWith by, double share) implements OfTraffic {}

    /**
     * A part that was bad in some of its transfers.
     *
     * @param part null where the evidence cannot choose
     * @param spells how many times it turned bad
     * @param speed the median of those that were slow
     */
    record Intermittent(
            @Nullable Place part,
            int bad,
            int transfers,
            int spells,
            @Nullable Speed speed,
            double longestStallSeconds,
            long unreachable,
            long corrupt)
            implements OfTraffic {}

    /** Flows that are bad only under load.
     *
     * @param shares null where the transfers delivered nothing
     * @param leaves those between which they all cross the spine
     */
    record Congested(
            int transfers,
            int ofTransfers,
            long goodAlone,
            End worstSrc,
            End worstDst,
            @Nullable Shares shares,
            List<String> leaves,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Long> counters)
            implements OfTraffic {}

    /** Of what was due to each flow. */
    record Shares(double median, double worst, Speed.HeldTo reference) {}

    /** Its {@link Finding#episodes} are all there is to it. */
    record OnlyEpisodes(Place part) implements OfTraffic {}

    record EvenlySlow(
            int transfers,
            boolean acrossRails,
            long bytesPerSecond,
            long ceilingBytesPerSecond,
            boolean limitedByPcie,
            double leastShare,
            @Nullable Trial withMorePaths)
            implements OfTraffic {}

    record Trial(int paths, int transfers, long bytesPerSecond, boolean enough) {}

    /** Each two rails that do not reach each other, or none where no rail reaches any. */
    record IsolatedRails(List<List<Integer>> rails, long transfers) implements OfTraffic {}

    /** Rows that lack a figure or a proof, and one of them. */
    record Lacking(long transfers, End firstSrc, End firstDst) implements OfTraffic {}

    record Miswired(List<Plug> nics) implements OfTraffic {}

    /** A NIC, the rail that it reaches, and where the topology has it. */
    record Plug(
            End nic,
            int reachesRail,
            @Nullable String plannedSwitch,
            @Nullable String plannedPort) {}

    record Lost(String why) implements OfInventory {}

    /** None of the node's NICs was measured. */
    record NoNicMeasured(String why) implements OfInventory {}

    /** The gravest flaw comes first. */
    record FlawedNic(List<Flaw> flaws) implements OfInventory {}

    record FlawedRail(int nodes, End first, Flaw flaw) implements OfInventory {}

    /** Of {@code nics} on each node, or of {@code hosts} in the run. */
    record Count(String of, int found, int expected) implements OfInventory {}

    record MissingHosts(Some hosts) implements OfInventory {}

    record PcieByDesign(Some nics, Flaw.NarrowPcie first) implements OfInventory {}

    /** Firmware, MTUs or UCX versions that are not the usual ones. */
    record Differing(List<Odd> values) implements OfInventory {}

    record Odd(String value, String usual, Some on) {}

    record RatesUnknown(Some nics) implements OfInventory {}

    record FirmwareUnknown(Some nics) implements OfInventory {}

    record Acs(List<String> bridges) implements OfInventory {}

    /**
     * Cables in the wrong port, each with the end that is right first.
     *
     * @param exchange in pairs, the plugs that are in each other's place
     * @param byPlan false where only the pattern of the other cables says where they belong
     */
    record Misplaced(List<SwitchCable> found, List<SwitchCable> planned, List<CableEnd> exchange, boolean byPlan)
            implements OfCabling {}

    record NotFound(List<SwitchCable> planned) implements OfCabling {}

    record NotPlanned(SwitchCable found) implements OfCabling {}

    record Degraded(String rate, String expected, boolean byPlan) implements OfCabling {}

    /** It lacks cables to some switches that a peer has. */
    record FewUplinks(int uplinks, int usual, Some lacking) implements OfCabling {}

    /** Planned ports that have no name in the fabric, and planned switches that were taken for one of another name. */
    record UnmatchedNames(Some ports, Some switches) implements OfCabling {}

    record Unchecked(Some cables) implements OfCabling {}

    record SharedAddress(Some addresses, Some nics) implements OfSetUp {}

    record OddAddress(String address, String subnet, String usualSubnet) implements OfSetUp {}

    /** One NIC that another of its node answered ARP for, and all hosts with the same settings. */
    record WrongNicAnswers(End called, String answeredBy, Some hosts) implements OfSetUp {}

    /** It has pairs where the nodes seem to be cabled to each other, with no switch. */
    record NoRoute(
            Some nics, End firstSrc, End firstDst, @Nullable String firstMisroute, List<String> cabledPairs)
            implements OfSetUp {}

    /** New connections fail in this direction. */
    record Blocked(Some nics, Direction direction) implements OfSetUp {}

    record OddSettings(List<OddOn> settings) implements OfSetUp {}

    record OddOn(@JsonUnwrapped OddSetting setting, Some on) {}

    record StuckCounters(List<Stuck> counters) implements OfSetUp {}

    record Stuck(String counter, long ceiling, Some on) {}

    /** A drop against the history.
     *
     * @param part null where the evidence cannot choose
     * @param worst the NIC that {@code speed} is of, with its direction and its number of readings; null where that is a median
     * @param ofNics how many the part has
     * @param changes of the hardware since the last good run
     */
    record Dropped(
            @Nullable Place part,
            Some nics,
            long ofNics,
            String series,
            Speed speed,
            @Nullable Worst worst,
            List<String> alsoIn,
            LocalDate lastGood,
            @Nullable String changes)
            implements Figures {}

    /** A drop of a link between switches, or of all those of a larger part. */
    record LinkDropped(@Nullable Place part, int links, String series, Speed speed, int readings, LocalDate lastGood)
            implements Figures {}

    record Worst(End nic, Direction direction, int readings) {}

    /** How many there are, and the names of the first, since there may be thousands. */
    record Some(int count, List<String> first) {
        private static final int MOST_NAMED = 8;

        public static Some of(Collection<?> all) {
            return new Some(
                    all.size(),
                    all.stream().limit(MOST_NAMED).map(Object::toString).toList());
        }

        @Override
        public String toString() {
            return String.join(", ", first) + (count > first.size() ? " and " + (count - first.size()) + " more" : "");
        }
    }
}
