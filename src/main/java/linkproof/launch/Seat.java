package linkproof.launch;

import linkproof.Refusal;
import linkproof.fabric.HostRanges;

/** A rank's place in its job. */
public record Seat(int rank, int ranks) {
    public Seat {
        if (ranks < 1 || ranks > HostRanges.MOST_HOSTS) {
            throw new Refusal("--ranks must be from 1 to " + HostRanges.MOST_HOSTS + ", not " + ranks + ".");
        }
        if (rank < 0 || rank >= ranks) {
            throw new Refusal(
                    "--rank must be from 0 to " + (ranks - 1) + " with --ranks " + ranks + ", not " + rank + ".");
        }
    }
}
