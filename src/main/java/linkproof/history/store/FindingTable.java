package linkproof.history.store;

import java.time.Instant;
import java.util.List;
import linkproof.finding.Finding;
import linkproof.history.regression.OpenFinding;

/** A row for each spell of a finding, from the run that first had it to whatever closed it. */
public record FindingTable(Database database) {
    public List<OpenFinding> open() {
        return database.query(
                "SELECT finding, first_seen, last_seen, terms FROM findings WHERE closed IS NULL ORDER BY first_seen, id",
                row -> new OpenFinding(
                        Database.fromJson(row.getString(1), Finding.class),
                        Instant.parse(row.getString(2)),
                        Instant.parse(row.getString(3)),
                        Database.fromJson(row.getString(4), OpenFinding.Terms.class)));
    }

    public void keepOpen(List<OpenFinding> findings) {
        database.updateEach(
                "INSERT OR REPLACE INTO findings (id, first_seen, last_seen, finding, terms) VALUES (?, ?, ?, ?, ?)",
                findings,
                (open, row) -> Database.bind(
                        row,
                        open.finding().id(),
                        open.firstSeen(),
                        open.lastSeen(),
                        Database.toJson(open.finding()),
                        Database.toJson(open.terms())));
    }

    /** The closer is {@code pass}, {@code accept} or {@code prune}. */
    public void close(List<OpenFinding> findings, Instant when, String closer) {
        database.updateEach(
                "UPDATE findings SET closed = ?, closed_by = ? WHERE id = ? AND closed IS NULL",
                findings,
                (open, row) -> Database.bind(row, when, closer, open.finding().id()));
    }
}
