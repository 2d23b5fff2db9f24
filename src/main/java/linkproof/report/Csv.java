package linkproof.report;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import linkproof.Words;
import org.jspecify.annotations.Nullable;

/** Lines of cells for a spreadsheet, in which text stays text. */
final class Csv {
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");
    private static final CsvFactory CSV = CsvFactory.builder()
            .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    private Csv() {}

    /** Null is an empty cell. */
    static void write(Stream<Stream<? extends @Nullable Object>> lines, PrintWriter out) {
        try (CsvGenerator csv = CSV.createGenerator(out)) {
            for (var each = lines.iterator(); each.hasNext(); ) {
                String[] cells = each.next().map(Csv::cell).toArray(String[]::new);
                csv.writeArray(cells, 0, cells.length);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String cell(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case String text -> inert(Printable.of(text));
            case Double number -> Words.plain(number);
            default -> value.toString();
        };
    }

    /** Quoting does not stop a spreadsheet from running a cell as a formula. A leading apostrophe does. */
    private static String inert(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }
}
