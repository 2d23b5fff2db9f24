package linkproof.record;

import linkproof.fabric.Node;
import linkproof.fabric.Port;

/** One end of a transfer, by position and by name. */
public record End(int rank, String host, String nic, int rail) {
    public static End of(Node node, int rail) {
        return new End(node.rank(), node.host(), node.nics().get(rail).name(), rail);
    }

    public Port port() {
        return new Port(rank, rail);
    }

    @Override
    public String toString() {
        return host + " " + nic;
    }
}
