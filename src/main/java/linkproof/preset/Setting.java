package linkproof.preset;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that a flag or a preset can set. One definition gives the flag, the preset key and the help text.
 *
 * @param label the value's name in the help; null for a switch
 * @param fallback the value when nothing sets it, as a user would type it
 * @param parser refuses text that is no valid value
 */
public record Setting<T>(
        String key,
        Scope scope,
        @Nullable String label,
        @Nullable String fallback,
        Function<String, T> parser,
        String help,
        List<Trait> traits) {

    /** How far one value of a setting reaches. */
    public enum Scope {
        RUN,
        STAGE
    }

    public String flag() {
        return "--" + key;
    }

    /** For the help of a command that has a default of its own. */
    public Setting<T> withFallback(@Nullable String other) {
        return new Setting<>(key, scope, label, other, parser, help, traits);
    }

    public boolean is(Trait.Mark mark) {
        return traits.contains(mark);
    }

    public <K extends Trait> Optional<K> trait(Class<K> kind) {
        return traits.stream().filter(kind::isInstance).map(kind::cast).findAny();
    }

    public boolean isSwitch() {
        return label == null;
    }
}
