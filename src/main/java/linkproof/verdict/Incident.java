package linkproof.verdict;

import org.jspecify.annotations.Nullable;

/**
 * Something that went wrong in linkproof or its set-up. It is logged and reported, and is never a host's fault.
 *
 * @param what a short word for scripts, such as {@code engine-crashed}
 * @param droppedOut whether it ended the rank's part in the run
 */
public record Incident(
        @Nullable Integer rank, @Nullable String host, String what, String message, boolean droppedOut) {}
