package linkproof.preset;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import linkproof.Refusal;
import linkproof.Spelling;
import linkproof.schedule.Pattern;

/** Reads a preset: a description, settings for the whole run, and {@code [[stage]]} tables. */
final class PresetFile {
    private static final long LARGEST_BYTES = 1 << 20;

    private final Path file;

    PresetFile(Path file) {
        this.file = file;
    }

    Preset read(String name) {
        ObjectNode root = parse();
        String description = root.path("description").asText();
        JsonNode tables = root.path("stage");
        if (!tables.isArray() || tables.isEmpty()) {
            throw new Refusal(file + " has no [[stage]] table. `linkproof presets nicp2p` prints an example.");
        }
        Settings shared = settings(root.without(List.of("description", "stage")), file + ": ");
        List<Stage> stages = new ArrayList<>();
        for (JsonNode table : tables) {
            Stage stage = stage(table, shared);
            if (stages.stream().anyMatch(other -> other.name().equals(stage.name()))) {
                throw new Refusal("%s has two stages named %s. Rename one.".formatted(file, stage.name()));
            }
            stages.add(stage);
        }
        return new Preset(name, description, shared, stages);
    }

    private ObjectNode parse() {
        try {
            if (Files.size(file) > LARGEST_BYTES) {
                throw new Refusal(file + " is larger than 1M, the limit for a preset.");
            }
            return (ObjectNode) new TomlMapper().readTree(Files.readString(file).replaceFirst("^\uFEFF", ""));
        } catch (JsonProcessingException e) {
            throw new Refusal(
                    file + ", line " + e.getLocation().getLineNr() + ", is not TOML: " + e.getOriginalMessage(), e);
        } catch (IOException e) {
            throw new Refusal("The preset " + file + " cannot be read as UTF-8 text (" + e + ").", e);
        }
    }

    private Stage stage(JsonNode table, Settings shared) {
        if (!(table instanceof ObjectNode keys) || !keys.hasNonNull("name") || !keys.hasNonNull("pattern")) {
            throw new Refusal(file + ": each [[stage]] needs a name and a pattern.");
        }
        String name = keys.get("name").asText();
        String origin = "%s, stage %s: ".formatted(file, name);
        Pattern pattern;
        try {
            pattern = Spelling.parse(Pattern.class, keys.get("pattern").asText());
        } catch (Refusal refusal) {
            throw new Refusal(origin + "pattern: " + refusal.getMessage(), refusal);
        }
        Settings own = settings(keys.without(List.of("name", "pattern")), origin);
        for (Setting<?> setting : Keys.all()) {
            if (setting.scope() == Setting.Scope.RUN && own.isSet(setting)) {
                throw new Refusal(origin + setting.key() + " holds for the whole run. Move it above the first stage.");
            }
        }
        return new Stage(name, pattern, shared.overriddenBy(own));
    }

    private static Settings settings(ObjectNode table, String origin) {
        Map<String, String> typed = new LinkedHashMap<>();
        table.forEachEntry((key, value) -> typed.put(
                key,
                value.isArray()
                        ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))
                        : value.asText()));
        return Settings.of(typed, origin);
    }
}
