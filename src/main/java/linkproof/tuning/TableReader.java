package linkproof.tuning;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import linkproof.Refusal;
import linkproof.preset.Keys;
import linkproof.preset.Setting;
import linkproof.preset.Settings;
import linkproof.preset.TomlFile;
import linkproof.preset.TomlTable;

/** Reads a tuning table, whose rules spell their settings as a preset does. */
public final class TableReader {
    static final int FORMAT = 1;

    private static final List<Setting<?>> OF_A_CHOICE = List.of(Keys.WINDOW, Keys.FLUSH_EVERY, Keys.PATHS);
    private static final List<Setting<?>> OF_A_RULE =
            List.of(Keys.TRANSPORT, Keys.OP, Keys.SIZE, Keys.WINDOW, Keys.FLUSH_EVERY, Keys.PATHS);
    private static final int MOST_CLUSTERS = 100_000;

    private final Path file;

    private TableReader(Path file) {
        this.file = file;
    }

    public static TuningTable read(Path file) {
        return new TableReader(file).table();
    }

    private TuningTable table() {
        JsonNode whole = TomlFile.parse(file, "tuning table");
        TomlTable top = new TomlTable(file, file + ": ", whole, List.of("format", "sources", "rule"));
        if (whole.isEmpty()) {
            throw top.refusal("the file is empty. `linkproof tune` prints a table only if it succeeds.");
        }
        int format = top.value("format")
                .filter(JsonNode::isInt)
                .map(JsonNode::intValue)
                .orElse(0);
        if (format < 1) {
            throw top.refusal("this is no tuning table, which starts with format = " + FORMAT
                    + ", without quotes. `linkproof tune` prints one.");
        }
        if (format > FORMAT) {
            throw top.refusal("the table has format " + format + ", and this linkproof reads up to format " + FORMAT
                    + ". Use the release that wrote it, or a later one.");
        }
        var _ = top.exactly(List.of());
        Map<Workload, Rule> rules = new LinkedHashMap<>();
        for (JsonNode json : list(top, "rule", JsonNode::isObject, "tables, each under [[rule]]")) {
            String origin = file + ", rule " + (rules.size() + 1) + ": ";
            Rule rule = rule(origin, json);
            if (rules.put(rule.workload(), rule) != null) {
                throw new Refusal(origin + "there is already a rule for " + rule.workload()
                        + ". Keep one, or combine two tables with `linkproof tune --merge`.");
            }
        }
        if (rules.isEmpty()) {
            throw top.refusal("there is no [[rule]]. `linkproof tune` prints a table with some.");
        }
        return new TuningTable(
                list(top, "sources", JsonNode::isTextual, "texts in quotes").stream()
                        .map(JsonNode::textValue)
                        .toList(),
                List.copyOf(rules.values()));
    }

    private Rule rule(String origin, JsonNode json) {
        TomlTable rule = new TomlTable(file, origin, json, List.of("clusters", "measured"));
        if (rule.value("format").isPresent()) {
            throw rule.refusal("another table starts here. Combine tables with `linkproof tune --merge`.");
        }
        Settings settings = rule.exactly(OF_A_RULE);
        List<Score> scores = new ArrayList<>();
        for (JsonNode entry : list(rule, "measured", JsonNode::isObject, "tables in braces")) {
            TomlTable score = new TomlTable(
                    file, origin + "measurement " + (scores.size() + 1) + ": ", entry, List.of("share", "noise"));
            scores.add(new Score(
                    choice(score.exactly(OF_A_CHOICE), score),
                    number(score, "share", 0.001, 1),
                    number(score, "noise", 0, 1)));
        }
        if (scores.stream().map(Score::choice).distinct().count() < scores.size()) {
            throw rule.refusal("one candidate is measured twice. Keep one of its entries.");
        }
        return new Rule(
                new Workload(settings.get(Keys.TRANSPORT), settings.get(Keys.OP), settings.get(Keys.SIZE)),
                choice(settings, rule),
                rule.value("clusters").isEmpty() ? 1 : (int) number(rule, "clusters", 1, MOST_CLUSTERS),
                scores);
    }

    private static Choice choice(Settings settings, TomlTable table) {
        if (settings.get(Keys.FLUSH_EVERY) > settings.get(Keys.WINDOW)) {
            throw table.refusal("flush-every cannot be more than the window.");
        }
        return new Choice(settings.get(Keys.WINDOW), settings.get(Keys.FLUSH_EVERY), settings.get(Keys.PATHS));
    }

    private static List<JsonNode> list(TomlTable table, String key, Predicate<JsonNode> fits, String of) {
        Optional<JsonNode> value = table.value(key);
        if (value.isPresent()
                && !(value.get().isArray() && value.get().valueStream().allMatch(fits))) {
            throw table.refusal(key + " takes a list of " + of + ".");
        }
        return value.stream().flatMap(JsonNode::valueStream).toList();
    }

    private static double number(TomlTable table, String key, Number least, Number most) {
        return table.value(key)
                .filter(JsonNode::isNumber)
                .map(JsonNode::doubleValue)
                .filter(value -> value >= least.doubleValue() && value <= most.doubleValue())
                .orElseThrow(() ->
                        table.refusal(key + " takes a number from " + least + " to " + most + ", without quotes."));
    }
}
