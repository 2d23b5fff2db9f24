package linkproof.record;

import java.util.List;

/**
 * A whole run, and all that a report may read.
 *
 * @param results one for each row, in the order of their first attempts; see {@link ResultTable} before copying them
 */
public record RunRecord(Header header, List<Result> results, Conclusion conclusion) {}
