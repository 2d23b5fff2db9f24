package linkproof.history.store;

import static java.util.stream.Collectors.toMap;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import linkproof.Refusal;
import linkproof.Spelling;
import linkproof.Words;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;
import linkproof.history.baseline.NicName;
import linkproof.history.baseline.Quantity;
import linkproof.history.baseline.Series;
import linkproof.history.regression.Attendance;
import linkproof.result.Header;
import org.jspecify.annotations.Nullable;

/** The numbers under which the tables refer to series and NICs, and the hosts. It holds for one transaction. */
public final class Catalog {
    private final Database database;
    private final Map<Series, Long> seriesIds = new LinkedHashMap<>();
    private final Map<NicName, Long> nicIds = new HashMap<>();
    private final Map<Long, NicName> nics = new HashMap<>();

    public Catalog(Database database) {
        this.database = database;
        database.query(
                        "SELECT stage, pattern, measure, op, transport, message_bytes, settings, id FROM series ORDER BY id",
                        row -> Map.entry(series(row), row.getLong(8)))
                .forEach(entry -> seriesIds.put(entry.getKey(), entry.getValue()));
        database.query(
                        "SELECT host, nic, id FROM nics",
                        row -> Map.entry(new NicName(row.getString(1), row.getString(2)), row.getLong(3)))
                .forEach(entry -> remember(entry.getKey(), entry.getValue()));
    }

    private static Series series(ResultSet row) throws SQLException {
        return new Series(
                row.getString(1),
                row.getString(2),
                Quantity.valueOf(row.getString(3).toUpperCase(Locale.ROOT)),
                Spelling.parse(Operation.class, row.getString(4)),
                Spelling.parse(Transport.class, row.getString(5)),
                row.getLong(6),
                row.getString(7));
    }

    /** Adds the series if it is new. */
    long id(Series series) {
        return seriesIds.computeIfAbsent(
                series,
                _ -> database.query(
                                "INSERT INTO series (stage, pattern, measure, op, transport, message_bytes, settings) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
                                row -> row.getLong(1),
                                series.stage(),
                                series.pattern(),
                                series.measure(),
                                series.op(),
                                series.transport(),
                                series.messageBytes(),
                                series.settings())
                        .getFirst());
    }

    /** Adds the NIC if it is new. */
    long id(NicName nic) {
        Long id = nicIds.get(nic);
        if (id == null) {
            id = database.query(
                            "INSERT INTO nics (host, nic) VALUES (?, ?) RETURNING id",
                            row -> row.getLong(1),
                            nic.host(),
                            nic.nic())
                    .getFirst();
            remember(nic, id);
        }
        return id;
    }

    NicName nic(long id) {
        return Objects.requireNonNull(nics.get(id));
    }

    public List<Series> series() {
        return List.copyOf(seriesIds.keySet());
    }

    /** The NICs of a host, or those of a name, or that one NIC. Refuses names that the history does not know. */
    public List<NicName> nics(@Nullable String host, @Nullable String nic) {
        List<NicName> found = nicIds.keySet().stream()
                .filter(name -> name.matches(host, nic))
                .sorted()
                .toList();
        if (found.isEmpty() && (host != null || nic != null)) {
            List<NicName> ofHost = nicIds.keySet().stream()
                    .filter(name -> name.matches(host, null))
                    .toList();
            throw new Refusal("The history " + database.file() + " has no "
                    + (ofHost.isEmpty()
                            ? "host " + host + ". It has " + Words.firstFew(hosts().keySet())
                            : "NIC " + nic + ". It has "
                                    + Words.firstFew(ofHost.stream()
                                            .map(NicName::nic)
                                            .distinct()
                                            .sorted()
                                            .toList()))
                    + ".");
        }
        return found;
    }

    /** When each host was last in a run. */
    public Map<String, Instant> hosts() {
        return database
                .query(
                        "SELECT host, last_seen FROM hosts",
                        row -> Map.entry(row.getString(1), Instant.parse(row.getString(2))))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (one, _) -> one, TreeMap::new));
    }

    /** A date in the future gives way to any that is not. */
    public void sawHosts(Header header) {
        database.updateEach(
                """
                INSERT INTO hosts VALUES (?, ?) ON CONFLICT DO UPDATE SET last_seen =
                  iif(max(last_seen, excluded.last_seen) > %s, min(last_seen, excluded.last_seen), max(last_seen, excluded.last_seen))""".formatted(Database.NOW),
                Attendance.namedHosts(header),
                (host, row) -> Database.bind(row, host, header.started()));
    }

    private void remember(NicName nic, long id) {
        nicIds.put(nic, id);
        nics.put(id, nic);
    }
}
