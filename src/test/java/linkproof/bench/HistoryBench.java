package linkproof.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import linkproof.history.History;
import linkproof.history.Night;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import linkproof.units.ByteSize;

/** How long the built command takes on a history of a year, from its start to its exit. */
public final class HistoryBench {
    private static final int NODES = 512;
    private static final int NICS = 8;
    private static final int NIGHTS = 365;
    private static final int REPEATS = 5;
    private static final double TARGET_SECONDS = 2;

    /** Enough to fill the baselines. The other nights are copies of the last, with noise. */
    private static final int JUDGED_NIGHTS = 8;

    private HistoryBench() {}

    public static void main(String[] args) throws IOException, SQLException {
        var card = new Scorecard(
                "A history of " + NIGHTS + " nights of " + NODES + " nodes x " + NICS + " NICs, in 3 stages");
        try (var scratch = new Scratch()) {
            Path file = scratch.file("history.db");
            List<Path> records = laterNights(scratch);
            fill(file);
            long bytes = Files.size(file);
            var importing = new Sample();
            for (Path record : records) {
                importing.add(seconds(file, "regression node77 nic3", "import", record.toString()));
            }
            report(card, "Read, judge, store and report a run", importing);
            for (String trend : List.of("", " --host node77", " --host node77 --nic nic3")) {
                var showing = new Sample();
                for (int i = 0; i < REPEATS; i++) {
                    showing.add(seconds(file, " " + (NIGHTS + REPEATS) + " ", ("trend" + trend).split(" ")));
                }
                report(card, "history trend" + trend, showing);
            }
            System.out.println(
                    "\nThe history's file after " + NIGHTS + " nights: " + Scorecard.number(bytes / 1e6) + " MB");
        }
        card.conclude();
    }

    /** Written well before they are imported, so that this JVM's compilers and collector are at rest by then. */
    private static List<Path> laterNights(Scratch scratch) throws IOException {
        var records = new ArrayList<Path>();
        for (int night = NIGHTS; night < NIGHTS + REPEATS; night++) {
            Path record = scratch.file("night" + night + ".jsonl");
            new Night(night, NODES, NICS).slow("node77 nic3", 0.7).writeTo(record);
            records.add(record);
        }
        return records;
    }

    private static void report(Scorecard card, String what, Sample seconds) {
        card.atMost(what, seconds.median(), TARGET_SECONDS, " s", seconds.describe(1) + " in " + REPEATS + " runs");
    }

    private static double seconds(Path file, String expected, String... arguments) {
        String[] command = Stream.of(List.of("history"), List.of(arguments), List.of("--history", file.toString()))
                .flatMap(List::stream)
                .toArray(String[]::new);
        long start = System.nanoTime();
        Outcome outcome = Linkproof.run(command);
        double seconds = (System.nanoTime() - start) / 1e9;
        if (!outcome.out().contains(expected)) {
            throw new AssertionError("No '" + expected + "' in the answer: " + outcome);
        }
        return seconds;
    }

    private static void fill(Path file) throws SQLException {
        try (History history = History.toAddTo(file, ByteSize.parse("64M"))) {
            for (int night = 0; night < JUDGED_NIGHTS; night++) {
                history.add(new Night(night, NODES, NICS).record(), complaint -> {
                    throw new AssertionError(complaint);
                });
            }
        }
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement sql = connection.createStatement()) {
            connection.setAutoCommit(false);
            for (int run = JUDGED_NIGHTS + 1; run <= NIGHTS; run++) {
                sql.executeUpdate(
                        """
                        INSERT INTO runs SELECT :run, strftime('%FT%TZ', started, (:run - :last) || ' days'), preset, version, verdict,
                          hosts, :run || fingerprint, conclusion FROM runs WHERE id = :last;
                        INSERT INTO figures SELECT :run, series, nic, sending, value - abs(random() % (value / 100)), passed
                          FROM figures WHERE run = :last;
                        INSERT INTO medians SELECT series, :run, value, baseline FROM medians WHERE run = :last""".replace(":run", Integer.toString(run)).replace(":last", Integer.toString(JUDGED_NIGHTS)));
            }
            connection.commit();
        }
    }
}
