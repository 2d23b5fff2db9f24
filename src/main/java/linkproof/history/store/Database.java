package linkproof.history.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import linkproof.Json;
import linkproof.Refusal;
import linkproof.units.ByteSize;
import org.jspecify.annotations.Nullable;
import org.sqlite.BusyHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** A connection to a history, for one thread. Every failure is a {@link Refusal} that names the file. */
public final class Database implements AutoCloseable {
    /** The present in SQL, as times are stored. */
    public static final String NOW = "strftime('%Y-%m-%dT%H:%M:%SZ')";

    private static final int ROWS_PER_BATCH = 256;

    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    public interface RowWriter<T> {
        void write(T item, PreparedStatement row) throws SQLException;
    }

    private final Path file;
    private final LockWait lockWait;
    private final Connection connection;

    public Database(Path file, ByteSize cache, BooleanSupplier inAHurry) {
        this.file = file;
        lockWait = new LockWait(inAHurry);
        SQLiteConfig config = new SQLiteConfig();
        config.setGetGeneratedKeys(false);
        try {
            // As a URI, so that no character of the name is taken for an option.
            connection = config.createConnection(
                    "jdbc:sqlite:" + file.toAbsolutePath().toUri());
            BusyHandler.setHandler(connection, lockWait);
        } catch (SQLException e) {
            throw failure(e);
        }
        try {
            // These read the file, so they may have to wait for it. Below 0, the cache's size counts KiB.
            script("PRAGMA temp_store = MEMORY; PRAGMA synchronous = FULL; PRAGMA cache_size = -"
                    + Math.clamp(cache.bytes() >> 10, 1, Integer.MAX_VALUE));
        } catch (Refusal e) {
            close();
            throw e;
        }
    }

    public Path file() {
        return file;
    }

    /** Does all of the work or none, with other writers shut out from its first read. */
    public <T> T write(Supplier<T> work) {
        return transaction("BEGIN IMMEDIATE", work);
    }

    /** Does the work on one state of the file. */
    public <T> T read(Supplier<T> work) {
        return transaction("BEGIN", work);
    }

    /** Does the work and takes it back. */
    void rehearse(Runnable work) {
        script("BEGIN IMMEDIATE");
        work.run();
        script("ROLLBACK");
    }

    private <T> T transaction(String begin, Supplier<T> work) {
        script(begin);
        try {
            T result = work.get();
            script("COMMIT");
            return result;
        } catch (RuntimeException e) {
            try {
                script("ROLLBACK");
            } catch (Refusal alreadyRolledBack) {
                e.addSuppressed(alreadyRolledBack);
            }
            throw e;
        }
    }

    public void script(String statements) {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(statements);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Returns the number of rows changed. */
    public int update(String sql, @Nullable Object... parameters) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, parameters);
            return statement.executeUpdate();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public <T> void updateEach(String sql, Iterable<T> items, RowWriter<T> writer) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            int count = 0;
            for (T item : items) {
                writer.write(item, statement);
                statement.addBatch();
                if (++count % ROWS_PER_BATCH == 0) {
                    statement.executeBatch();
                }
            }
            statement.executeBatch();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, parameters);
            List<T> items = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    items.add(reader.read(rows));
                }
            }
            return items;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Numbers and switches are stored as integers, and all else as its text. */
    public static void bind(PreparedStatement statement, @Nullable Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            statement.setObject(
                    i + 1,
                    switch (value) {
                        case null -> null;
                        case Number _, Boolean _ -> value;
                        case Instant instant ->
                            instant.truncatedTo(ChronoUnit.SECONDS).toString();
                        default -> value.toString();
                    });
        }
    }

    static @Nullable Long longOrNull(ResultSet row, int column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }

    public static String toJson(Object value) {
        try {
            return Json.MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static <T> T fromJson(String json, Class<T> type) throws SQLException {
        try {
            return Json.MAPPER.readValue(json, type);
        } catch (JsonProcessingException e) {
            throw new SQLException(
                    "a stored " + type.getSimpleName() + " cannot be read",
                    null,
                    SQLiteErrorCode.SQLITE_CORRUPT.code,
                    e);
        }
    }

    private Refusal failure(SQLException cause) {
        String advice = switch (SQLiteErrorCode.getErrorCode(cause.getErrorCode())) {
            case SQLITE_BUSY -> lockWait.whyItEnded();
            case SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM ->
                "Check that its folder exists, and that you may write both the folder and the file.";
            case SQLITE_FULL, SQLITE_IOERR ->
                "Check the disk's free space and quota, and that its filesystem has locks.";
            default -> "If it is damaged, restore a copy, or import the run records into a new file.";
        };
        return new Refusal("The history " + file + " cannot be used: " + cause.getMessage() + ". " + advice, cause);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
