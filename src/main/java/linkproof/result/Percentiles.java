package linkproof.result;

/** A distribution of times, in nanoseconds. */
public record Percentiles(long p50, long p99, long p999, long max) {}
