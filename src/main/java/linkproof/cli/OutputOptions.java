package linkproof.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import linkproof.Refusal;
import linkproof.Spelling;
import linkproof.record.HostStatus;
import linkproof.record.HostStatus.Standing;
import linkproof.record.RunRecord;
import linkproof.report.Format;
import linkproof.report.HostLists;
import linkproof.report.ReportFile;
import linkproof.report.TimingsText;
import linkproof.report.View;
import linkproof.units.RateUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say how a finished run is shown, live or from its record. */
final class OutputOptions {
    @Option(names = "--format", paramLabel = "FORMAT", description = "${COMPLETION-CANDIDATES}. Default: table.")
    private @Nullable Format format;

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

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Also write a report: .html, .xml (JUnit), .prom, .json, .csv, .txt or .matrix. Repeatable.")
    private List<Path> reportNames = new ArrayList<>();

    @Option(names = "--bad-hosts", paramLabel = "FILE", description = "Write the hosts at fault, one a line.")
    private @Nullable Path badHosts;

    @Option(names = "--good-hosts", paramLabel = "FILE", description = "Write the hosts that passed, one a line.")
    private @Nullable Path goodHosts;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command = CommandSpec.create();

    private List<ReportFile> reports = List.of();

    /** Refuses what would fail after the run. It empties the host lists, so that no stale one outlives a refusal. */
    void prepare() {
        FileClashes.refuse(command, Set.of("--report", "--bad-hosts", "--good-hosts", "--history"));
        try {
            writeHostLists(List.of());
        } catch (IOException e) {
            throw new Refusal("A list of hosts cannot be written (" + e + "). Choose another file.", e);
        }
        reports = reportNames.stream().distinct().map(ReportFile::checked).toList();
        var _ = view();
    }

    /** Where no flag gives the format, asks for its name. */
    void defaultTo(Supplier<Optional<String>> name) {
        if (format == null) {
            format = name.get().map(text -> Spelling.parse(Format.class, text)).orElse(null);
        }
    }

    /** Shows the run, and returns its exit status. A run whose output is lost cannot pass, in any of its reports. */
    int show(RunRecord record) {
        if (timings) {
            TimingsText.print(record.conclusion().timings(), new PrintWriter(System.err, true, System.err.charset()));
        }
        List<String> losses = new ArrayList<>();
        try {
            writeHostLists(record.conclusion().hosts());
        } catch (IOException e) {
            losses.add("A list of hosts could not be written (" + e + ").");
        }
        losses.addAll(writeReports(record));
        losses.forEach(Terminal::complain);
        Format chosen = Objects.requireNonNullElse(format, Format.TABLE);
        View view = chosen == Format.MATRIX ? view().on(Terminal.screen()) : view();
        if (!Terminal.print(out -> chosen.write(after(losses, record), view, out))) {
            losses.add("Standard output could not be written.");
        }
        if (!losses.isEmpty()) {
            writeReports(after(losses, record)).stream()
                    .filter(loss -> !losses.contains(loss))
                    .forEach(Terminal::complain);
        }
        return ExitStatus.of(record.conclusion().verdict(), losses.isEmpty());
    }

    /** Returns a sentence for each that could not be written. */
    private List<String> writeReports(RunRecord record) {
        List<String> losses = new ArrayList<>();
        for (ReportFile report : reports) {
            try {
                report.write(record, view());
            } catch (IOException e) {
                losses.add(String.valueOf(e.getMessage()));
            }
        }
        return losses;
    }

    private static RunRecord after(List<String> losses, RunRecord record) {
        return losses.isEmpty()
                ? record
                : new RunRecord(
                        record.header(), record.results(), record.conclusion().incomplete(String.join(" ", losses)));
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
