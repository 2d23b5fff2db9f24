package linkproof.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import linkproof.Refusal;
import linkproof.record.HostStatus;
import linkproof.record.HostStatus.Standing;
import linkproof.record.RunRecord;
import linkproof.report.Format;
import linkproof.report.HostLists;
import linkproof.report.TimingsText;
import linkproof.report.View;
import linkproof.units.RateUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a finished run is shown, live or from its record. */
final class OutputOptions {
    @Option(names = "--format", paramLabel = "FORMAT", description = "${COMPLETION-CANDIDATES}. Default: table.")
    private Format format = Format.TABLE;

    @Option(names = "--units", paramLabel = "UNIT", description = "GB/s, Gb/s, MB/s, Mb/s, GiB/s or MiB/s.")
    private @Nullable String units;

    @Option(names = "--top", paramLabel = "N", description = "How many fastest and slowest pairs to list. Default: 10.")
    private int top = 10;

    @Option(
            names = "--results",
            paramLabel = "all|bad|none",
            description = "Which rows to show. Above 200 rows, the table shows the bad ones.")
    private View.@Nullable Rows rows;

    @Option(names = "--timings", negatable = true, description = "Show where the time went, on standard error.")
    private boolean timings;

    @Option(names = "--bad-hosts", paramLabel = "FILE", description = "Write the hosts at fault, one a line.")
    private @Nullable Path badHosts;

    @Option(names = "--good-hosts", paramLabel = "FILE", description = "Write the hosts that passed, one a line.")
    private @Nullable Path goodHosts;

    /** Refuses what would fail after the run. It empties the host lists, so that no stale one outlives a refusal. */
    void prepare() {
        try {
            writeHostLists(List.of());
        } catch (IOException e) {
            throw new Refusal("A list of hosts cannot be written (" + e + "). Choose another file.", e);
        }
        var _ = view();
    }

    /** Shows the run, and returns its exit status. */
    int show(RunRecord record) {
        if (timings) {
            TimingsText.print(record.conclusion().timings(), new PrintWriter(System.err, true, System.err.charset()));
        }
        boolean written = true;
        try {
            writeHostLists(record.conclusion().hosts());
        } catch (IOException e) {
            Terminal.complain("A list of hosts could not be written (" + e + ").");
            written = false;
        }
        written &= Terminal.print(out -> format.write(record, view(), out));
        return ExitStatus.of(record.conclusion().verdict(), written);
    }

    private View view() {
        if (top < 0) {
            throw new Refusal("--top takes a count of pairs, 0 or more.");
        }
        return new View(units == null ? null : RateUnit.parse(units), top, rows);
    }

    private void writeHostLists(List<HostStatus> hosts) throws IOException {
        if (badHosts != null) {
            HostLists.write(hosts, Standing.BAD, badHosts);
        }
        if (goodHosts != null) {
            HostLists.write(hosts, Standing.GOOD, goodHosts);
        }
    }
}
