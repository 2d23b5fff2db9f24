package linkproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class HelpTest {
    @Test
    void eachOptionIsListedOnceUnderItsTopic() {
        CommandLine command = Main.commandLine();
        String help = command.getUsageMessage(CommandLine.Help.Ansi.OFF).replace("[no-]", "");

        assertThat(command.getCommandSpec().options())
                .hasSizeGreaterThan(60)
                .allSatisfy(option -> assertThat(help.lines())
                        .filteredOn(line -> line.matches(" {2,6}(-\\w, )?" + option.longestName() + "([ =\\[].*)?"))
                        .hasSize(1));
        assertThat(help)
                .containsSubsequence(
                        "Where the ranks are:",
                        "--local=",
                        "Judging:",
                        "--fail-on=",
                        "Output:",
                        "--quiet",
                        "History and")
                .doesNotContain(":\n\n");
    }

    @Test
    void helpExplainsAPresetOrACommandAndRefusesAnythingElse() {
        Outcome preset = Linkproof.run("help", "bringup");

        assertThat(preset.status()).as("%s", preset).isZero();
        assertThat(preset.out()).startsWith("bringup: Find the broken part").contains("partners  latency", "--hosts=");
        assertThat(Linkproof.run("help", "history", "prune").out()).startsWith("Usage: linkproof history prune");
        assertThat(Main.run(new String[] {"help", "brngup"})).isEqualTo(2);
    }
}
