package linkproof.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import linkproof.finding.Finding;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import linkproof.report.Runs;
import linkproof.result.Attempt;
import linkproof.result.Status;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Pages on a phone and on paper. */
class LayoutInABrowserTest extends InABrowser {
    private static final int A4_WITHIN_MARGINS = 703;

    @AfterEach
    void restoreTheScreen() {
        browser.call("Emulation.setEmulatedMedia", Map.of("media", ""));
        browser.resize(1280, 900);
    }

    @Test
    void onAPhoneLabelsKeepTheirSizeAndWhatIsCutOffSaysSo() throws IOException {
        browser.resize(390, 800);
        open("phone", everything(12, 2));

        assertThat(overhang()).isZero();
        assertThat(shown("svg text", "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"))
                .isNotEmpty()
                .allMatch(pixels -> Double.parseDouble(pixels) >= 9);
        assertThat(
                        shown(
                                ".labels text + text",
                                "text => text.getBoundingClientRect().left - text.previousSibling.getBoundingClientRect().right"))
                .isNotEmpty()
                .allMatch(gap -> Double.parseDouble(gap) > 0);
        assertThat(shown(
                        ".scrolls",
                        "box => [box.scrollWidth > box.clientWidth + 1, box.previousSibling.checkVisibility()].join()"))
                .containsOnly("true,true", "false,false");
    }

    @Test
    void longHostNamesLeaveRoomForTheFigures() throws IOException {
        open("long-names", everything(6, 2));

        assertThat(overhang()).isZero();
        assertThat(shown("#map .sideways")).isEmpty();
        assertThat(shown("#transfers th:nth-child(6)", "figures => figures.getBoundingClientRect().right < innerWidth"))
                .containsExactly("true");
        assertThat(shown(".nodes b")).containsExactly("Nodes in compute.cluster.example.org");
        assertThat(shown(".nodes tbody th")).endsWith("gpu-h100-hall2-row14-rack07-chassis3-node5");
    }

    @Test
    void onPaperEachGridKeepsItsTitleAndNothingReachesPastTheMargin() throws IOException {
        for (int nodes : List.of(10, 16)) {
            open("wide-" + nodes, everything(nodes, 2));
            assertThat(browser.print(PICTURES.resolve("wide-" + nodes + ".pdf")))
                    .isNotEmpty()
                    .allMatch(page -> count(page, "the median .* median, ") + count(page, "Each pair of their NICs")
                            == count(page, "from \u2193"));
            browser.call("Emulation.setEmulatedMedia", Map.of("media", "print"));
            browser.resize(A4_WITHIN_MARGINS, 900);
            browser.evaluate("dispatchEvent(new Event('beforeprint'))");

            assertThat(shown("#map h3")).hasSize(3);
            assertThat(shown("table, svg", "element => element.getBoundingClientRect().right"))
                    .isNotEmpty()
                    .allMatch(right -> Double.parseDouble(right) <= A4_WITHIN_MARGINS + 1);
            restoreTheScreen();
        }
    }

    @Test
    void aPrintHasEveryColumnAndHeadingsOnEveryPageAndEachPlotWithItsTitle() throws IOException {
        open(
                "paper",
                Pages.withTrends(
                        Pages.withHardware(Runs.large(32, 3)),
                        IntStream.range(0, 9)
                                .mapToObj(rank -> Pages.trend("node" + rank, Duration.ofDays(1), 48, 48, 24))
                                .toList()));
        browser.click("#transfers button", "Show more");
        List<String> pages = browser.print(PICTURES.resolve("paper.pdf"));

        assertThat(pages.stream()
                        .flatMap(String::lines)
                        .filter(line -> line.matches(" *node0( +4\\d\\.\\d)+ *"))
                        .mapToLong(line -> count(line, "4\\d\\.\\d"))
                        .sum())
                .isEqualTo(31);
        assertThat(pages)
                .filteredOn(page -> page.contains("Heat map"))
                .singleElement()
                .asString()
                .contains("node31");
        assertThat(pages)
                .filteredOn(page -> count(page, "mlx5_\\d +bandwidth +1M") > 0)
                .hasSizeGreaterThan(1)
                .allMatch(page -> count(page, "Status +From +To .* Detail") == 1);
        assertThat(pages)
                .filteredOn(page -> page.contains("a088:c203"))
                .hasSizeGreaterThan(1)
                .allMatch(page -> count(page, "Host +NIC .* Switch") == 1);
        assertThat(pages)
                .filteredOn(page -> page.contains("drop began"))
                .hasSizeGreaterThan(1)
                .allMatch(page -> count(page, "send: bandwidth") == count(page, "2026-03-01"));
    }

    private static long count(String text, String pattern) {
        return Pattern.compile(pattern).matcher(text).results().count();
    }

    private static int overhang() {
        return browser.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
                .asInt();
    }

    /** A run with every section, and hosts of long names. */
    private static RunRecord everything(int nodes, int nics) {
        List<String> hosts = Pages.longNames(nodes);
        RunRecord run = SampleRuns.withRows(
                SampleRuns.healthy(hosts, nics),
                row -> row.src().rank() == 1 && row.src().rail() == 0
                        ? Attempt.failed(0, Status.UNREACHABLE, null, "Nothing arrived from " + hosts.get(1) + ".")
                        : row.outcome());
        Finding dead = Finding.of(Finding.Kind.NIC, "unreachable")
                .nic(Runs.nic(run, 1, 0))
                .saying(hosts.get(1) + " mlx5_0 reaches no partner. Check `ibstat`.");
        return Pages.withTrends(
                Pages.withHardware(Runs.withLatencyAndSweep(Runs.failed(run, dead))),
                List.of(Pages.trend(hosts.get(1), Duration.ofHours(1), 48, 48, 48, 48, 24, 24)));
    }
}
