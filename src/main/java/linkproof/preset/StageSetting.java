package linkproof.preset;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import linkproof.Refusal;

/** One {@code --set STAGE.KEY=VALUE}. */
public record StageSetting(String stage, Settings settings) {
    /** A stage's name may hold dots, and a value may hold dots and equals signs. */
    private static final Pattern FORM = Pattern.compile("([^=]+)\\.([^.=]+)=(.*)", Pattern.DOTALL);

    public static StageSetting parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw new Refusal("--set takes STAGE.KEY=VALUE, as in bandwidth.size=4M, not '" + text + "'.");
        }
        String origin = "--set " + form.group(1) + ".";
        Setting<?> setting = Keys.named(form.group(2), origin, List.of());
        if (setting.scope() == Setting.Scope.RUN) {
            throw new Refusal(
                    origin + setting.key() + " holds for the whole run, not one stage. Give " + setting.flag() + ".");
        }
        return new StageSetting(form.group(1), Settings.of(Map.of(setting.key(), form.group(3)), origin));
    }

    public Preset applyTo(Preset preset) {
        List<String> names = preset.stages().stream().map(Stage::name).toList();
        if (!names.contains(stage)) {
            throw new Refusal("--set: " + preset.name() + " has no stage '" + stage + "'. Did you mean "
                    + Nearest.to(stage, names) + "? Its stages are " + String.join(", ", names) + ".");
        }
        return preset.withStages(preset.stages().stream()
                .map(each -> each.name().equals(stage) ? each.overriddenBy(settings) : each)
                .toList());
    }
}
