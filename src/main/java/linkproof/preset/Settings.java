package linkproof.preset;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import linkproof.Refusal;
import org.jspecify.annotations.Nullable;

/** Validated values for some settings, kept as they were typed. Reading one parses it, so do not in a loop. */
public final class Settings {
    public static final Settings NONE = new Settings(Map.of());

    /** Two settings that answer one question. Either displaces the other, and only the first has a fallback. */
    private record Rivals(Setting<?> usual, Setting<?> other, String question) {}

    private static final List<Rivals> RIVALS = List.of(
            new Rivals(Keys.DURATION, Keys.ITERATIONS, "when a transfer ends"),
            new Rivals(Keys.SIZE, Keys.SIZES, "how large a message is"));

    private final Map<String, String> typed;

    private Settings(Map<String, String> typed) {
        this.typed = typed;
    }

    /**
     * Checks every key and value.
     *
     * @param origin what goes before a key in a refusal: {@code "--"} for flags, or the name of a file
     */
    public static Settings of(Map<String, String> typed, String origin) {
        typed.forEach((key, text) -> {
            Setting<?> setting = Keys.named(key, origin, List.of());
            try {
                var _ = setting.parser().apply(text);
            } catch (Refusal refusal) {
                throw new Refusal(origin + key + ": " + refusal.getMessage(), refusal);
            }
        });
        for (Rivals rivals : RIVALS) {
            if (typed.containsKey(rivals.usual.key()) && typed.containsKey(rivals.other.key())) {
                throw new Refusal("%s%s and %s%s both say %s. Give one of them."
                        .formatted(origin, rivals.usual.key(), origin, rivals.other.key(), rivals.question));
            }
        }
        return new Settings(Map.copyOf(typed));
    }

    /** These settings, with the stronger ones in place of their own. */
    public Settings overriddenBy(Settings stronger) {
        Map<String, String> merged = new HashMap<>(typed);
        for (Rivals rivals : RIVALS) {
            if (stronger.isSet(rivals.usual) || stronger.isSet(rivals.other)) {
                merged.remove(rivals.usual.key());
                merged.remove(rivals.other.key());
            }
        }
        merged.putAll(stronger.typed);
        return new Settings(merged);
    }

    public Settings with(Setting<?> setting, Object value) {
        return overriddenBy(of(Map.of(setting.key(), value.toString()), "--"));
    }

    public Settings without(Predicate<Setting<?>> unwanted) {
        Map<String, String> kept = new HashMap<>(typed);
        Keys.all().stream()
                .filter(this::isSet)
                .filter(unwanted)
                .map(Setting::key)
                .forEach(kept::remove);
        return new Settings(kept);
    }

    /** Whether a flag or a preset gave a value. */
    public boolean isSet(Setting<?> setting) {
        return typed.containsKey(setting.key());
    }

    public <T> Optional<T> find(Setting<T> setting) {
        return Optional.ofNullable(text(setting)).map(setting.parser());
    }

    /** The value of a setting that has a fallback or is known to be set. */
    public <T> T get(Setting<T> setting) {
        return find(setting).orElseThrow();
    }

    /** The values in force for one scope, fallbacks included, in a form that {@link #of} reads back. */
    public Map<String, String> inForce(Setting.Scope scope) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Setting<?> setting : Keys.all()) {
            String text = text(setting);
            if (setting.scope() == scope && text != null) {
                values.put(setting.key(), text);
            }
        }
        return values;
    }

    private @Nullable String text(Setting<?> setting) {
        boolean displaced = RIVALS.stream().anyMatch(rivals -> rivals.usual.equals(setting) && isSet(rivals.other));
        return displaced ? null : typed.getOrDefault(setting.key(), setting.fallback());
    }
}
