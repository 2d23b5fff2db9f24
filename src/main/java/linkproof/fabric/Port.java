package linkproof.fabric;

/** A NIC by position: the rank that has it and the rail that it is on. */
public record Port(int rank, int rail) implements Comparable<Port> {
    @Override
    public int compareTo(Port other) {
        return rank != other.rank ? Integer.compare(rank, other.rank) : Integer.compare(rail, other.rail);
    }

    /** A record's own hash, {@code 31 * rank + rail}, makes pairs of ports collide by the thousand. */
    @Override
    public int hashCode() {
        int mixed = (rank * 256 + rail) * 0x9E3779B9;
        return mixed ^ (mixed >>> 15);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Port port && rank == port.rank && rail == port.rail;
    }
}
