package linkproof.schedule;

import java.util.List;
import java.util.stream.IntStream;
import linkproof.Spelling;
import linkproof.fabric.Port;

/** Which NICs of two nodes meet. */
public enum Pairs {
    /** Each NIC of one with each NIC of the other. */
    ALL,
    /** Only NICs of the same position. */
    RAIL;

    /** The transfers from one node to another, in turns that use each NIC once. */
    public List<Transfer> between(int srcRank, int dstRank, int nics) {
        return IntStream.range(0, shifts(nics))
                .boxed()
                .flatMap(shift -> turn(srcRank, dstRank, nics, shift).stream())
                .toList();
    }

    /** Each NIC of one node sends to the NIC so many rails further round on the other. */
    static List<Transfer> turn(int srcRank, int dstRank, int nics, int shift) {
        return IntStream.range(0, nics)
                .mapToObj(rail -> new Transfer(new Port(srcRank, rail), new Port(dstRank, (rail + shift) % nics)))
                .toList();
    }

    /** How many NICs of another node each NIC meets. */
    int shifts(int nics) {
        return this == ALL ? nics : 1;
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}
