package linkproof.preset;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.preset.Setting.Scope;
import linkproof.schedule.Pattern;
import linkproof.units.ByteSize;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PresetsTest {
    private static final String STAGE = "[[stage]]\nname = 'a'\npattern = 'tournament'\n";
    private static final String TWO_STAGES = """
            description = "Acceptance"
            nics = ["mlx5_0", "mlx5_1"]
            duration = "1s"

            [[stage]]
            name = "small"
            pattern = "tournament"
            size = 4096

            [[stage]]
            name = "large"
            pattern = "partners"
            iterations = 10
            """;

    @TempDir
    private Path folder;

    @Test
    void aStageTakesTheFilesSettingsUnlessItHasItsOwn() throws IOException {
        Preset preset = read(TWO_STAGES);
        Settings small = preset.stages().getFirst().settings();
        Settings large = preset.stages().getLast().settings();

        assertThat(preset.settings().get(Keys.NICS)).containsExactly("mlx5_0", "mlx5_1");
        assertThat(small.get(Keys.DURATION)).isEqualTo(Duration.ofSeconds(1));
        assertThat(small.get(Keys.SIZE)).isEqualTo(new ByteSize(4096));
        assertThat(large.find(Keys.DURATION)).isEmpty();
        assertThat(large.get(Keys.ITERATIONS)).isEqualTo(10);
    }

    @Test
    void aPresetOfTheFirstReleaseOpensWhole() {
        Preset preset = Presets.load("src/test/resources/linkproof/preset/released.toml");
        preset.check(4);

        assertThat(preset.settings().get(Keys.NICS)).containsExactly("mlx5_0", "mlx5_1");
        assertThat(preset.settings().get(Keys.EXPECT_NICS)).isEqualTo(8);
        assertThat(preset.settings().get(Keys.ALLOW_MISSING)).isFalse();
        assertThat(preset.stages())
                .extracting(
                        Stage::name,
                        Stage::tolerance,
                        stage -> stage.settings().get(Keys.DURATION).toMillis())
                .containsExactly(tuple("bandwidth", 0.1, 300L), tuple("pairs", 0.1, 200L), tuple("load", 0.2, 5000L));
        assertThat(preset.stages().get(0).settings().inForce(Scope.STAGE)).containsEntry("partners", "4");
        assertThat(preset.stages().get(1).settings().inForce(Scope.STAGE))
                .containsEntry("parallel", "true")
                .containsKey("min-bandwidth");
        assertThat(preset.stages().get(2).settings().inForce(Scope.STAGE))
                .containsEntry("size", "4M")
                .containsEntry("alone", "2");
    }

    @Test
    void aFileReadsTheSameHoweverItWasSaved() throws IOException {
        List<Object> clean = meaning(read(TWO_STAGES));
        for (byte[] saved : List.of(
                ("\uFEFF" + TWO_STAGES.replace("\n", "\r\n")).getBytes(UTF_8),
                TWO_STAGES.replace("\n", "\r").getBytes(UTF_8),
                TWO_STAGES.replace("\n", "\r\n").getBytes(UTF_16),
                TWO_STAGES.replace("\n", " \t# remark\n\n").strip().getBytes(UTF_8),
                TWO_STAGES
                        .replace("size", "Size")
                        .replace("tournament", "Tournament")
                        .getBytes(UTF_8))) {
            Path file = Files.write(folder.resolve("SAVED.TOML"), saved);
            assertThat(meaning(Presets.load(file.toString()))).isEqualTo(clean);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            |durration = '1s'|stage a: durration is not a setting. Did you mean duration?
            |min_bandwidth = '1Gb/s'|Did you mean min-bandwidth?
            |patern = 'pairs'|Did you mean pattern?
            extend = 'nicp2p'||extend is not a setting. Did you mean extends?
            extends = 'nicp2'||there is no preset 'nicp2'. Did you mean nicp2p?
            |drop = true|drop: it inherits no stage of this name
            |drop = 'yes'|drop takes true or false
            extends = 'gone.toml'||extends: there is no file
            extends = 'site'||extends makes a cycle
            description = 5||description takes text in quotes, not 5
            |parallel = 'yes'|parallel takes true or false
            |paths = 1.5|paths takes a whole number
            |duration = 200|duration takes text in quotes
            |size = { bytes = 5 }|not a table
            |size = '2G'|size: '2G' is not a message size
            |size = 1M|line 5, is not TOML
            |transport = 'tcp'|transport holds for the whole run
            |pair-list = 'a=b'|pair-list needs the pairs pattern
            pair-list = 'a=b'||pair-list needs the pairs pattern
            """)
    void aMistakeIsRefusedWithTheFileAndTheKey(String top, String inStage, String message) {
        String text = (top == null ? "" : top) + "\n" + STAGE + (inStage == null ? "" : inStage);
        assertThatThrownBy(() -> read(text)).isInstanceOf(Refusal.class).hasMessageContainingAll("site.toml", message);
    }

    @Test
    void aFileOfTheWrongShapeIsRefused() {
        Map.of(
                        "",
                        "has no [[stage]] table",
                        "[stage]\nname = 'a'",
                        "in double brackets",
                        "[[stage]]\npattern = 'tournament'",
                        "stage 1: name is missing",
                        "[[stage]]\nname = 'a'",
                        "pattern is missing",
                        STAGE.replace("tournament", "turnament"),
                        "Did you mean tournament?",
                        STAGE + STAGE,
                        "two stages named a",
                        "#".repeat(2 << 20),
                        "larger than 1M")
                .forEach((text, message) -> assertThatThrownBy(() -> read(text))
                        .isInstanceOf(Refusal.class)
                        .hasMessageContaining(message));
    }

    @Test
    void anHeirChangesInheritedStagesAndAddsItsOwn() throws IOException {
        Files.writeString(folder.resolve("base.toml"), TWO_STAGES);
        Preset preset = read("""
                extends = "base.toml"
                size = "2M"
                topology = "cables.csv"
                [[stage]]
                name = "large"
                size = "8M"
                """ + STAGE);

        assertThat(preset.description()).isEqualTo("Acceptance");
        assertThat(preset.stages())
                .map(stage -> stage.name() + " " + stage.pattern() + " "
                        + stage.settings().get(Keys.SIZE))
                .containsExactly("small tournament 2M", "large partners 8M", "a tournament 2M");
        assertThat(preset.settings().get(FabricKeys.TOPOLOGY).getFirst())
                .isEqualTo(folder.resolve("cables.csv").toString());
    }

    @Test
    void aCycleThroughAnotherFileNamesBoth() throws IOException {
        Files.writeString(folder.resolve("other.toml"), "extends = './site.toml'");
        assertThatThrownBy(() -> read("extends = 'other.toml'"))
                .hasMessageContainingAll("cycle", "site.toml -> ", "other.toml -> ");
    }

    @Test
    void aSitesPresetHidesTheShippedOneAndMayExtendIt() throws IOException {
        Files.writeString(folder.resolve("nicp2p.toml"), "extends = 'nicp2p'\nparallel = true");
        Files.writeString(folder.resolve("Accept.toml"), "extends = 'nicp2p'");
        Presets presets = Presets.of(Map.of(Presets.PATH_VARIABLE, folder.resolve("none") + "::" + folder));
        Stage stage = presets.read("accept").stages().getFirst();

        assertThat(presets.names()).containsOnlyOnce("accept", "bringup", "nicp2p");
        assertThat(stage.pattern()).isEqualTo(Pattern.TOURNAMENT);
        assertThat(stage.settings().get(Keys.PARALLEL)).isTrue();
    }

    @Test
    void anInheritedStageCanBeDroppedButNotTheLast() throws IOException {
        String dropping = "\n[[stage]]\nname = 'bandwidth'\ndrop = true";

        assertThat(read("extends = 'nightly'" + dropping).stages())
                .map(Stage::name)
                .containsExactly("latency", "load");
        assertThatThrownBy(() -> read("extends = 'nicp2p'" + dropping)).hasMessageContaining("drops every stage");
    }

    @Test
    void setChangesOneStage() throws IOException {
        Preset preset = StageSetting.parse("large.tolerance=2.5%").applyTo(read(TWO_STAGES));

        assertThat(preset.stages())
                .map(stage -> stage.settings().find(Keys.TOLERANCE).orElse(0.0))
                .containsExactly(0.0, 0.025);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size=4M|takes STAGE.KEY=VALUE
            lage.size=4M|Did you mean large?
            large.sise=4M|Did you mean size?
            large.size=big|--set large.size: 'big' is not a size
            large.transport=tcp|holds for the whole run
            """)
    void aWrongSetIsRefused(String text, String message) {
        assertThatThrownBy(() -> StageSetting.parse(text).applyTo(read(TWO_STAGES)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(message);
    }

    @Test
    void aFlagHoldsForTheStagesThatCanUseItAndIsRefusedIfNoneCan() throws IOException {
        Preset mixed = read(TWO_STAGES).overriddenBy(Settings.NONE.with(Keys.SAME_NODE, true));
        Preset useless = read(TWO_STAGES).overriddenBy(Settings.NONE.with(Keys.PAIR_LIST, "a=b"));

        mixed.check(2);
        assertThat(mixed.stages())
                .map(stage -> stage.settings().get(Keys.SAME_NODE))
                .containsExactly(true, false);
        assertThatThrownBy(() -> useless.check(2)).hasMessageContaining("--pair-list needs the pairs pattern");
    }

    private Preset read(String text) throws IOException {
        return Presets.load(Files.writeString(folder.resolve("site.toml"), text).toString());
    }

    private static List<Object> meaning(Preset preset) {
        return Stream.<Object>concat(
                        Stream.of(preset.description(), preset.settings().inForce(Scope.RUN)),
                        preset.stages().stream()
                                .map(stage -> List.of(
                                        stage.name(),
                                        stage.pattern(),
                                        stage.settings().inForce(Scope.STAGE))))
                .toList();
    }
}
