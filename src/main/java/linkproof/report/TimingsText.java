package linkproof.report;

import java.util.List;
import java.util.Locale;
import linkproof.record.Conclusion.Timing;

/** Where a run's time went, with the slowest rank of each phase. */
public final class TimingsText {
    private TimingsText() {}

    public static void print(List<Timing> timings, Page out) {
        if (timings.isEmpty()) {
            out.println("Timings: none were recorded.");
        } else {
            out.println("Timings");
            table(timings).print(out);
        }
    }

    private static Columns table(List<Timing> timings) {
        Columns table = new Columns("Phase", "Seconds", "Slowest").indented().rightAligned(1);
        for (Timing timing : timings) {
            table.row(
                    timing.phase().toString(),
                    seconds(timing.seconds()),
                    timing.phase().isOfTheRanks()
                            ? "rank " + timing.rank() + " on " + timing.host()
                            : "the coordinator");
        }
        table.row("total", seconds(timings.stream().mapToDouble(Timing::seconds).sum()), "");
        return table;
    }

    private static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%.3f", seconds);
    }
}
