package linkproof.report.html;

import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * How the terminal words things, so that the page says the same.
 *
 * @param printable spells out the characters of a text that would not show
 * @param host the name shown for a rank on a host
 */
public record Wording(UnaryOperator<String> printable, BiFunction<Integer, String, String> host) {}
