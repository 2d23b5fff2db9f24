package linkproof.history;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import linkproof.Refusal;
import linkproof.Words;
import linkproof.history.regression.OpenFinding;
import linkproof.history.store.Catalog;
import linkproof.history.store.Database;
import linkproof.history.store.FindingTable;
import linkproof.history.store.RunTable;

/** Takes runs or hosts out of a history. Baselines hold their own figures, so they outlive the runs they came from. */
record Pruning(Database database) {
    String before(Instant cutoff) {
        return remove("SELECT id FROM runs WHERE started < ?", cutoff);
    }

    /** A run that is dated in the future costs no other run its place. */
    String allBut(int latest) {
        return remove("""
                SELECT id FROM runs WHERE id NOT IN (SELECT id FROM runs %1$s LIMIT ?1)
                AND id NOT IN (SELECT id FROM runs WHERE started <= %2$s %1$s LIMIT ?1)""".formatted(RunTable.LATEST_FIRST, Database.NOW), latest);
    }

    private String remove(String selection, Object bound) {
        RunTable runs = new RunTable(database, new Catalog(database));
        List<Long> doomed = database.query(selection, row -> row.getLong(1), bound);
        doomed.forEach(runs::remove);
        int removed = doomed.size();
        if (removed > 0) {
            database.update(
                    "DELETE FROM findings WHERE closed IS NOT NULL AND NOT EXISTS (SELECT 1 FROM runs WHERE started <= last_seen)");
        }
        long left = database.query("SELECT count(*) FROM runs", row -> row.getLong(1))
                .getFirst();
        return "Removed " + Words.count(removed, "run") + " and kept " + left + ". Baselines and open findings stay.";
    }

    /** Their figures stay with their runs. */
    String forget(List<String> hosts) {
        Map<String, Instant> known = new Catalog(database).hosts();
        List<String> unknown =
                hosts.stream().filter(host -> !known.containsKey(host)).toList();
        if (!unknown.isEmpty()) {
            throw new Refusal("The history " + database.file() + " has no host " + Words.firstFew(unknown)
                    + ", so nothing was changed.");
        }
        database.updateEach("DELETE FROM hosts WHERE host = ?", hosts, (host, row) -> Database.bind(row, host));
        database.update(
                "DELETE FROM baselines WHERE nic IN (SELECT id FROM nics WHERE host NOT IN (SELECT host FROM hosts))");
        Set<String> gone = Set.copyOf(hosts);
        FindingTable findings = new FindingTable(database);
        List<OpenFinding> closed = findings.open().stream()
                .filter(open -> open.terms().parts().stream().anyMatch(part -> gone.contains(part.host())))
                .toList();
        findings.close(closed, Instant.now(), "prune");
        return "Forgot " + Words.count(gone.size(), "host") + ", with their baselines and "
                + Words.count(closed.size(), "open finding") + ".";
    }
}
