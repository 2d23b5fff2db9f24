package linkproof;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** How users see and type the constants of an enum: {@code WRONG_PATH} is {@code wrong-path}. */
public final class Spelling {
    private static final Map<Enum<?>, String> SPELLED = new ConcurrentHashMap<>();

    private Spelling() {}

    public static String of(Enum<?> constant) {
        return SPELLED.computeIfAbsent(
                constant, unspelled -> unspelled.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }

    /** Returns the constant that the text spells, in any letter case. */
    public static <E extends Enum<E>> E parse(Class<E> type, String text) {
        for (E constant : type.getEnumConstants()) {
            if (of(constant).equalsIgnoreCase(text.strip())) {
                return constant;
            }
        }
        throw new Refusal("'%s' is not one of %s.".formatted(text, choices(type, ", ")));
    }

    public static String choices(Class<? extends Enum<?>> type, String separator) {
        return Arrays.stream(type.getEnumConstants()).map(Spelling::of).collect(Collectors.joining(separator));
    }
}
