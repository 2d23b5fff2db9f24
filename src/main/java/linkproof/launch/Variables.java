package linkproof.launch;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import linkproof.Refusal;

/** An environment, in which a blank variable counts as unset. */
public record Variables(Map<String, String> values) {
    Optional<String> find(String name) {
        return Optional.ofNullable(values.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    boolean has(String... names) {
        return Arrays.stream(names).allMatch(name -> find(name).isPresent());
    }

    String text(String name) {
        return find(name)
                .orElseThrow(() -> new Refusal("The launcher's variable " + name + " is not set. Pass the launcher's "
                        + "environment on to linkproof, or give --rank, --ranks and --coordinator."));
    }

    int number(String name) {
        String text = text(name);
        if (!text.matches("\\d{1,9}")) {
            throw new Refusal("The launcher's variable " + name + " is '" + text + "', where a number belongs. "
                    + "Unset it, or give --rank, --ranks and --coordinator.");
        }
        return Integer.parseInt(text);
    }

    int number(String name, int otherwise) {
        return has(name) ? number(name) : otherwise;
    }

    /** Leaves out the values, of which the token may be one. */
    @Override
    public String toString() {
        return values.keySet().toString();
    }
}
