package linkproof.fabric;

import java.util.regex.Pattern;

/** The order in which people count: {@code mlx5_2} before {@code mlx5_10}. */
public final class NaturalOrder {
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int WIDTH = 20;

    private NaturalOrder() {}

    public static int compare(String one, String other) {
        int order = padded(one).compareTo(padded(other));
        return order != 0 ? order : one.compareTo(other);
    }

    private static String padded(String name) {
        return DIGITS.matcher(name)
                .replaceAll(digits ->
                        "0".repeat(Math.max(0, WIDTH - digits.group().length())) + digits.group());
    }
}
