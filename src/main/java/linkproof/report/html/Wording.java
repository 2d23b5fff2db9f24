package linkproof.report.html;

import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import linkproof.finding.Finding;

/**
 * How the terminal words things, so that the page says the same.
 *
 * @param printable spells out the characters of a text that would not show
 * @param host the name shown for a rank on a host
 * @param title a finding in one line
 */
public record Wording(
        UnaryOperator<String> printable, BiFunction<Integer, String, String> host, Function<Finding, String> title) {}
