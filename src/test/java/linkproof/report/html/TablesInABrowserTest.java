package linkproof.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import linkproof.finding.Finding;
import linkproof.finding.FindingText;
import linkproof.finding.Speed;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import linkproof.report.Runs;
import linkproof.report.View.Caption;
import linkproof.result.Attempt;
import linkproof.result.Status;
import org.junit.jupiter.api.Test;

/** What the tables and the words of a page say. */
class TablesInABrowserTest extends InABrowser {
    @Test
    void aWholeNameMatchesOnlyItselfAndAPartMatchesEveryNameThatHasIt() throws IOException {
        open("ninety-six", Runs.large(96, 1));

        assertThat(filtered("transfers", "node4")).hasSize(190).allMatch(row -> row.contains("|node4 mlx5_0|"));
        assertThat(filtered("nics", "node4")).hasSize(1);
        assertThat(filtered("nics", "node4*")).hasSize(11);
        assertThat(filtered("nics", "de4")).hasSize(11);
    }

    @Test
    void aHostWithANicMatchesOnlyThatEnd() throws IOException {
        open("ends", SampleRuns.healthy(List.of("a1.example.org", "a10.example.org", "a11.example.org"), 11));

        for (String words : List.of("a1 mlx5_1", "MLX5_1 a1.example.org", "a1/mlx5_1")) {
            assertThat(filtered("transfers", words))
                    .hasSize(2 * 2 * 11)
                    .allMatch(row -> row.contains("|a1.example.org mlx5_1|"));
        }
        assertThat(filtered("transfers", "a1 mlx5_1 a10 mlx5_2")).hasSize(2);
        assertThat(filtered("transfers", "a1 mlx5_1 -> a10 mlx5_2"))
                .singleElement()
                .asString()
                .contains("|a1.example.org mlx5_1|a10.example.org mlx5_2|");
    }

    @Test
    void sizesAndTheWordsOfTheLegendFilter() throws IOException {
        open("words", Runs.withLatencyAndSweep(SampleRuns.faulty()));

        assertThat(filtered("transfers", "64M")).hasSize(25).allMatch(row -> row.contains("|64M|"));
        assertThat(filtered("transfers", "4MiB")).hasSize(25).allMatch(row -> row.contains("|4M|"));
        assertThat(filtered("transfers", "8 B")).hasSize(25).allMatch(row -> row.contains("|latency|"));
        assertThat(filtered("transfers", "failed")).singleElement().asString().startsWith("unreachable|");
        assertThat(filtered("nics", "failed")).isNotEmpty().allMatch(row -> row.startsWith("bad|node2 mlx5_1|"));
    }

    @Test
    void aSlowRowGivesOnlyTheShareThatItWasJudgedBy() throws IOException {
        String why = FindingText.ofRow(new Speed.ByRate(19_600_000_000L, 48_900_000_000L, Speed.HeldTo.PEERS));
        open("share", SampleRuns.withRows(SampleRuns.healthy(3, 1), row -> switch ((int)
                row.outcome().step()) {
            case 0 -> SampleRuns.measured(0, 19_600_000_000L).judged(Status.SLOW, why);
            case 1 -> SampleRuns.measured(1, 43_150_000_000L);
            default -> SampleRuns.measured(2, 47_104_900_000L);
        }));

        assertThat(rows("transfers").getFirst()).containsOnlyOnce("%").contains("40% of its peers");
        assertThat(rows("transfers").get(1)).contains("|91%|");
        assertThat(rows("transfers").getLast()).contains("|100%|");
    }

    @Test
    void lostAndSkippedTransfersAreNotCalledFailed() throws IOException {
        RunRecord run = SampleRuns.healthy(3, 1);
        open("skipped", untried(run, Status.SKIPPED));
        assertThat(shown(".tabs button"))
                .singleElement()
                .asString()
                .startsWith("\u2013 ")
                .endsWith("skipped");
        assertThat(shown(".tiles small").getLast()).startsWith("4 skipped");
        assertThat(rows("coverage")).containsExactly("bandwidth|tournament|1M|2 of 3|2 of 6|6|2|4");
        assertThat(filtered("transfers", "failed")).isEmpty();

        open("rank-lost", untried(run, Status.LOST));
        assertThat(shown(".tabs button"))
                .singleElement()
                .asString()
                .startsWith("? ")
                .endsWith("rank lost");
        assertThat(shown(".nodes .cell")).filteredOn("?"::equals).hasSize(4);
        assertThat(filtered("transfers", "rank lost")).hasSize(4).allMatch(row -> row.startsWith("lost|"));
    }

    @Test
    void anIncompleteRunShowsWhatWasNotRun() throws IOException {
        RunRecord whole = SampleRuns.healthy(3, 1);
        open(
                "incomplete",
                new RunRecord(
                        whole.header(),
                        whole.results().subList(0, 2),
                        whole.conclusion().incomplete("Interrupted.").withAbsent(List.of("node9"))));

        assertThat(shown("h1")).containsExactly("INCOMPLETE");
        assertThat(shown("#coverage th")).endsWith("Transfers", "ok", "not run");
        assertThat(rows("coverage")).singleElement().asString().endsWith("|2 of 6|6|2|4");
        assertThat(shown("#coverage li")).containsExactly("node9 is untested: it took no part in the run.");
        assertThat(shown("#limits li").getFirst()).startsWith("Speed was not judged");
        assertThat(shown(".nodes .cell")).hasSize(2);
    }

    @Test
    void commandsAreSetAsCode() throws IOException {
        RunRecord run = SampleRuns.withRows(
                SampleRuns.healthy(2, 1), _ -> Attempt.failed(0, Status.UNREACHABLE, null, "See `dmesg`."));
        open("code", Runs.failed(run, Finding.of(Finding.Kind.FABRIC, "slow").saying("Run `ip a <b>$1`, then `ls`.")));

        assertThat(shown(".finding code")).containsExactly("ip a <b>$1", "ls");
        assertThat(shown("#transfers code")).containsExactly("dmesg", "dmesg");
        assertThat(shown("main").getFirst()).doesNotContain("`");
    }

    @Test
    void aVendorGetsTheUsersWordsAsTextAndTheLimitsCoverageAndInventory() throws IOException {
        String title = "Rack 7 </title><img src=x> `a` {{data}} &amp;";
        Map<String, String> labels = new LinkedHashMap<>();
        labels.put("Site", "Troms\u00f8");
        labels.put("<b>Order", "<script>alert(1)</script>");
        open("vendor", Pages.withHardware(SampleRuns.faulty()), new Caption(title, labels));

        assertThat(browser.evaluate("document.title").asText()).startsWith("FAIL: " + title);
        assertThat(shown(".caption :is(h1, dt, dd)"))
                .containsExactly(title, "Site", "Troms\u00f8", "<b>Order", "<script>alert(1)</script>");
        assertThat(shown("#limits li")).anyMatch(limit -> limit.contains("50% by default"));
        assertThat(rows("coverage")).containsExactly("bandwidth|tournament|1M|6 of 6|6 of 6|24|19|4|1");
        assertThat(shown("#coverage li").getFirst()).startsWith("2 of 4 known links");
        assertThat(shown("#inventory > p")).containsExactly("Firmware: 28.39.1002 on 4 NICs; 28.37.1014 on 2 NICs.");
        assertThat(rows("inventory").get(2))
                .startsWith("node1|mlx5_0|up|400")
                .endsWith("|a088:c203:0001:0000|28.37.1014|mlx5_core|0000:10:00.0|leaf1 port 11");
    }

    private static RunRecord untried(RunRecord run, Status status) {
        return Runs.failed(SampleRuns.withRows(
                run,
                row -> row.src().rank() == 2 || row.dst().rank() == 2
                        ? Attempt.failed(0, status, null, "node2 is out.")
                        : row.outcome()));
    }

    /** The first 212 rows that match. */
    private static List<String> filtered(String section, String words) {
        browser.click("#" + section + " input", "");
        browser.evaluate("document.activeElement.select()");
        browser.type(words);
        if (!shown("#" + section + " .paging button").isEmpty()) {
            browser.click("#" + section + " .paging button", "Show more");
        }
        return rows(section);
    }
}
