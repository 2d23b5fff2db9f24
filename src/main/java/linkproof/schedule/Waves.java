package linkproof.schedule;

import java.util.stream.IntStream;

/** Splits a NIC's peers, numbered from 0, into as few waves of nearly equal size as the limit allows. */
record Waves(int peers) {
    static final int MOST_PEERS_AT_ONCE = 64;

    int count() {
        return Math.ceilDiv(peers, MOST_PEERS_AT_ONCE);
    }

    int largest() {
        return peers == 0 ? 0 : Math.ceilDiv(peers, count());
    }

    IntStream peersOf(long wave) {
        return IntStream.range((int) (wave * peers / count()), (int) ((wave + 1) * peers / count()));
    }
}
