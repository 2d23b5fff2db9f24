package linkproof.preset;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import linkproof.Refusal;
import linkproof.preset.Trait.Rival;

/** Values for some settings, each parsed once. The text that it was parsed from is kept for records and reports. */
public final class Settings {
    /** @param shipped whether one of linkproof's own presets gave it */
    private record Value(String text, Object parsed, boolean shipped) {
        static Value of(Setting<?> setting, String text) {
            return new Value(text, setting.parser().apply(text), false);
        }
    }

    private static final Map<String, Value> FALLBACKS = new HashMap<>();
    private static final Map<String, Rival> RIVALS = new LinkedHashMap<>();

    static {
        for (Setting<?> setting : Keys.all()) {
            if (setting.fallback() != null) {
                FALLBACKS.put(setting.key(), Value.of(setting, setting.fallback()));
            }
            setting.trait(Rival.class).ifPresent(rival -> RIVALS.put(setting.key(), rival));
        }
    }

    public static final Settings NONE = new Settings(Map.of());

    private final Map<String, Value> given;
    private final Map<String, Value> inForce = new HashMap<>(FALLBACKS);

    private Settings(Map<String, Value> given) {
        this.given = given;
        RIVALS.forEach((key, rival) -> {
            if (given.containsKey(key)) {
                inForce.remove(rival.usual().key());
            }
        });
        inForce.putAll(given);
    }

    /**
     * Checks every key and value.
     *
     * @param origin what goes before a key in a refusal: {@code "--"} for flags, or the name of a file
     */
    public static Settings of(Map<String, String> typed, String origin) {
        Map<String, Value> given = new HashMap<>();
        typed.forEach((key, text) -> {
            Setting<?> setting = Keys.named(key, origin, List.of());
            try {
                given.put(key, Value.of(setting, text));
            } catch (Refusal refusal) {
                throw new Refusal(origin + key + ": " + refusal.getMessage(), refusal);
            }
        });
        RIVALS.forEach((key, rival) -> {
            if (given.containsKey(key) && given.containsKey(rival.usual().key())) {
                throw new Refusal("%s%s and %s%s both say %s. Give one of them."
                        .formatted(origin, rival.usual().key(), origin, key, rival.question()));
            }
        });
        return new Settings(given);
    }

    /** Those of a run record, without the keys and values that only another release knows. */
    public static Settings recorded(Map<String, String> recorded) {
        Map<String, Value> known = new HashMap<>();
        for (Setting<?> setting : Keys.all()) {
            String text = recorded.get(setting.key());
            try {
                if (text != null) {
                    known.put(setting.key(), Value.of(setting, text));
                }
            } catch (Refusal _) {
                // The record still opens, and its header shows the value as it was written.
            }
        }
        return new Settings(known);
    }

    /** These settings, with the stronger ones in place of their own. */
    public Settings overriddenBy(Settings stronger) {
        Map<String, Value> merged = new HashMap<>(given);
        RIVALS.forEach((key, rival) -> {
            if (stronger.given.containsKey(key) || stronger.isSet(rival.usual())) {
                merged.remove(key);
                merged.remove(rival.usual().key());
            }
        });
        merged.putAll(stronger.given);
        return new Settings(merged);
    }

    public Settings with(Setting<?> setting, Object value) {
        return overriddenBy(of(Map.of(setting.key(), value.toString()), "--"));
    }

    public Settings without(Predicate<Setting<?>> unwanted) {
        Map<String, Value> kept = new HashMap<>(given);
        Keys.all().stream()
                .filter(this::isSet)
                .filter(unwanted)
                .map(Setting::key)
                .forEach(kept::remove);
        return new Settings(kept);
    }

    /** The same values, as those of a shipped preset. */
    Settings asShipped() {
        Map<String, Value> marked = new HashMap<>(given);
        marked.replaceAll((_, value) -> new Value(value.text, value.parsed, true));
        return new Settings(marked);
    }

    /** Whether a flag, a variable or a preset of the user's own gave a value. */
    public boolean isSetByTheUser(Setting<?> setting) {
        return isSet(setting) && value(setting).filter(Value::shipped).isEmpty();
    }

    /** Whether a flag or a preset gave a value. */
    public boolean isSet(Setting<?> setting) {
        return given.containsKey(setting.key());
    }

    @SuppressWarnings("unchecked") // The value under a setting's key came from that setting's parser.
    public <T> Optional<T> find(Setting<T> setting) {
        return value(setting).map(value -> (T) value.parsed);
    }

    /** The value of a setting that has a fallback or is known to be set. */
    public <T> T get(Setting<T> setting) {
        return find(setting).orElseThrow();
    }

    /** The value in force as it was typed, to show to whoever typed it. */
    public Optional<String> text(Setting<?> setting) {
        return value(setting).map(value -> value.text.strip());
    }

    /** The values in force for one scope, fallbacks included, in a form that {@link #of} reads back. */
    public Map<String, String> inForce(Setting.Scope scope) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Setting<?> setting : Keys.all()) {
            if (setting.scope() == scope) {
                value(setting).ifPresent(value -> values.put(setting.key(), value.text));
            }
        }
        return values;
    }

    private Optional<Value> value(Setting<?> setting) {
        return Optional.ofNullable(inForce.get(setting.key()));
    }
}
