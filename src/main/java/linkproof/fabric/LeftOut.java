package linkproof.fabric;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import linkproof.Spelling;
import linkproof.Words;

/**
 * A port that a run with no {@code --nics} does not measure.
 *
 * @param why the reason in words, and the flag that would test the port
 */
public record LeftOut(String name, Reason reason, String why) {
    /** Each is a sentence that holds for one port or several. */
    public enum Reason {
        FAR_FROM_GPUS("Not under a PCIe switch with a GPU, as the compute fabric is."),
        OTHER_KIND("Of another kind than the compute fabric, which has more bandwidth."),
        SPARE("Spare: down on every node, while another port of the card is measured."),
        EXCLUDED("Ruled out by --exclude-nics, --nic-filter or --nic-port."),
        SHARES_A_PORT("A virtual function or VLAN of a port that is there in its own right."),
        MEMBER("Carries only the traffic of a bond, bridge or VLAN."),
        VIRTUAL("A bridge, tunnel or container interface."),
        NO_ADDRESS("Virtual, and without an IP address."),
        NOT_GRANTED("Not granted to this container or user, who cannot open it through /dev/infiniband."),
        SWITCH_MANAGEMENT("There to manage the NVSwitches, not for traffic."),
        NO_DRIVER("A card with no driver, and so with no RDMA device."),
        SUBNET_MANAGEMENT("There for subnet management alone; UCX never opens such a device."),
        BEYOND_UCX("UCX knows only ports 1 and 2 of a device."),
        SECOND_LINK("The second PCIe link of a Socket Direct card, measured together with the first.");

        private static final Set<Reason> NO_FLAG_HELPS =
                EnumSet.of(NO_DRIVER, SUBNET_MANAGEMENT, BEYOND_UCX, SECOND_LINK);

        private final String sentence;

        Reason(String sentence) {
            this.sentence = sentence;
        }

        /** The reason, and the flag that would test these ports. */
        public String explain(List<String> names) {
            String flag = "`--nics " + Words.shellWord(String.join(",", names)) + "`";
            return NO_FLAG_HELPS.contains(this)
                    ? sentence
                    : sentence + " To test " + (names.size() == 1 ? "it" : "them") + ", give " + flag
                            + switch (this) {
                                case EXCLUDED -> " instead.";
                                case NOT_GRANTED -> " where that is granted.";
                                default -> ".";
                            };
        }

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    public static LeftOut of(String name, Reason reason) {
        return new LeftOut(name, reason, reason.explain(List.of(name)));
    }
}
