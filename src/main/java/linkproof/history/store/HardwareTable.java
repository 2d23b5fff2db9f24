package linkproof.history.store;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import linkproof.history.baseline.Hardware;
import linkproof.history.baseline.HardwareLog;

/** The stored entries of the {@link HardwareLog}. */
public record HardwareTable(Database database, Catalog catalog) {
    public HardwareLog read() {
        Map<String, Instant> times = new HashMap<>();
        return new HardwareLog(database.query(
                "SELECT nic, since, guid, firmware, rate_bits_per_second, pcie, mtu, ucx FROM hardware ORDER BY rowid",
                row -> new HardwareLog.Entry(
                        catalog.nic(row.getLong(1)),
                        times.computeIfAbsent(row.getString(2), Instant::parse),
                        new Hardware(
                                row.getString(3),
                                row.getString(4),
                                Database.longOrNull(row, 5),
                                row.getString(6),
                                Database.longOrNull(row, 7),
                                row.getString(8)))));
    }

    public void add(List<HardwareLog.Entry> entries) {
        database.updateEach("INSERT INTO hardware VALUES (?, ?, ?, ?, ?, ?, ?, ?)", entries, (entry, row) -> {
            Hardware now = entry.hardware();
            Database.bind(
                    row,
                    catalog.id(entry.nic()),
                    entry.since(),
                    now.guid(),
                    now.firmware(),
                    now.rateBitsPerSecond(),
                    now.pcie(),
                    now.mtu(),
                    now.ucx());
        });
    }
}
