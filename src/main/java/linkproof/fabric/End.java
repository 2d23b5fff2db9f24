package linkproof.fabric;

/** One end of a transfer, by position and by name. */
public record End(int rank, String host, String nic, int rail) {
    public static End of(Node node, int rail) {
        return new End(node.rank(), node.host(), node.nics().get(rail).name(), rail);
    }

    public Port port() {
        return new Port(rank, rail);
    }

    /** Every row is looked up by its ends, and within one run their positions tell them apart. */
    @Override
    public int hashCode() {
        return 257 * rank + rail;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof End end
                && rank == end.rank
                && rail == end.rail
                && host.equals(end.host)
                && nic.equals(end.nic);
    }

    @Override
    public String toString() {
        return host + " " + nic;
    }
}
