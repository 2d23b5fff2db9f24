package linkproof.verdict;

import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import linkproof.Refusal;
import linkproof.Spelling;
import linkproof.TextFile;
import linkproof.finding.Finding;
import linkproof.finding.Known;

/** Reads the CSV of {@code --known}, as it is typed or as a spreadsheet saves it. */
final class KnownFile {
    private static final int LARGEST_BYTES = 4 << 20;
    private static final String ID = "id";
    private static final String UNTIL = "until";
    private static final Pattern AN_ID =
            Pattern.compile("(?i)(" + Spelling.choices(Finding.Kind.class, "|") + "):[a-z-]+(/.+)?");
    private static final Pattern DAY = Pattern.compile("(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:[ T]0?0:00(?::00)?)?");

    private static final Pattern SAYS_NOTHING = Pattern.compile("[,;\\s]*+|\\s*+\"?#.*");

    /** What comes before it is a title. */
    private static final Pattern A_HEADER = Pattern.compile("(?i)(^|[,;\\t])[ \"]*+id[ \"]*+($|[,;\\t#])");

    private static final String NO_HEADER =
            "no header with a column id has come. Start the file with id,ticket,until,note.";

    /** Passed over, such a column would leave a fault known for ever. */
    private static final Pattern LIKE_UNTIL = Pattern.compile(".*(unti|till|expir|due|deadline).*|date");

    private static final ObjectReader READER =
            new CsvMapper().enable(CsvParser.Feature.TRIM_SPACES).readerFor(String[].class);

    private final Path file;
    private final Map<String, KnownList.ListedFault> entries = new LinkedHashMap<>();
    private List<String> columns = List.of();
    private char separator;
    private int line;

    private KnownFile(Path file) {
        this.file = file;
    }

    /** By their ids in lower case. */
    static Map<String, KnownList.ListedFault> read(Path file) {
        try {
            String text = TextFile.read(file, LARGEST_BYTES)
                    .orElseThrow(() -> new Refusal(file + " is larger than 4M, the limit for --known."));
            return new KnownFile(file).rows(text.replace('\u00a0', ' ').lines().toList());
        } catch (IOException e) {
            throw TextFile.unreadable("list of known faults", file, e);
        }
    }

    private Map<String, KnownList.ListedFault> rows(List<String> lines) {
        for (int next = 0; next < lines.size(); ) {
            line = next + 1;
            StringBuilder row = new StringBuilder(lines.get(next++));
            if (SAYS_NOTHING.matcher(row).matches()) {
                continue;
            }
            // A quoted cell may hold line breaks.
            for (long quotes = quotes(row);
                    quotes % 2 == 1
                            && next < lines.size()
                            && !AN_ID.matcher(lines.get(next)).lookingAt();
                    quotes += quotes(lines.get(next++))) {
                row.append(' ').append(lines.get(next));
            }
            if (!columns.isEmpty()) {
                add(cells(row.toString()));
            } else if (A_HEADER.matcher(row).find()) {
                header(row.toString());
            } else if (AN_ID.matcher(row).find()) {
                throw refusal(NO_HEADER);
            }
        }
        if (columns.isEmpty()
                && lines.stream().anyMatch(text -> !SAYS_NOTHING.matcher(text).matches())) {
            throw refusal(NO_HEADER);
        }
        return entries;
    }

    private static long quotes(CharSequence text) {
        return text.chars().filter(character -> character == '"').count();
    }

    private void header(String row) {
        String names = withoutAComment(row).toLowerCase(Locale.ROOT);
        separator = (char) names.chars()
                .filter(character -> ",;\t".indexOf(character) >= 0)
                .findFirst()
                .orElse(',');
        columns = cells(names);
        if (!columns.contains(ID)) {
            throw refusal(NO_HEADER);
        }
        for (String column : columns) {
            if (!column.isEmpty() && columns.indexOf(column) != columns.lastIndexOf(column)) {
                throw refusal("two columns are called " + column + ". Rename one.");
            }
            if (!columns.contains(UNTIL) && LIKE_UNTIL.matcher(column).matches()) {
                throw refusal("if the column '" + column
                        + "' says how long a fault is known, call it until. Otherwise add an empty column until.");
            }
        }
    }

    private void add(List<String> cells) {
        cells.stream()
                .skip(columns.size())
                .filter(cell -> !cell.isEmpty())
                .findFirst()
                .filter(cell -> !cell.startsWith("#"))
                .ifPresent(_ -> {
                    throw refusal(
                            "the row has more cells than the header. Put a cell that holds the separator in quotation marks.");
                });
        String id = cell(cells, ID).map(KnownFile::withoutAComment).orElse("");
        if (!AN_ID.matcher(id).matches() || id.indexOf(separator == ',' ? ';' : ',') >= 0) {
            throw refusal(
                    "'" + id
                            + "' is not a finding's id, such as nic:slow/node2/mlx5_0. `--format json` and --drain show the ids.");
        }
        Known known = new Known(
                cell(cells, "ticket").orElse(null),
                cell(cells, UNTIL)
                        .map(KnownFile::withoutAComment)
                        .filter(day -> !day.isEmpty())
                        .map(this::day)
                        .orElse(null),
                cell(cells, "note").orElse(null));
        KnownList.ListedFault earlier =
                entries.putIfAbsent(id.toLowerCase(Locale.ROOT), new KnownList.ListedFault(id, known, line));
        if (earlier != null && !earlier.known().equals(known)) {
            throw refusal(id + " is also on line " + earlier.line() + ", which says otherwise. Keep one.");
        }
    }

    private Optional<String> cell(List<String> cells, String column) {
        int index = columns.indexOf(column);
        return index < 0 || index >= cells.size()
                ? Optional.empty()
                : Optional.of(cells.get(index)).filter(cell -> !cell.isEmpty());
    }

    private static String withoutAComment(String text) {
        return text.replaceFirst("(^|\\s)#.*", "").strip();
    }

    private LocalDate day(String text) {
        Matcher day = DAY.matcher(text);
        try {
            if (day.matches()) {
                return LocalDate.of(
                        Integer.parseInt(day.group(1)), Integer.parseInt(day.group(2)), Integer.parseInt(day.group(3)));
            }
        } catch (DateTimeException _) {
            // The same advice holds for a day that no month has.
        }
        throw refusal(
                "'" + text
                        + "' is not a date with the year first, and days and months could be mistaken. Write it as 2027-01-31.");
    }

    private List<String> cells(String row) {
        try {
            String[] cells = READER.with(CsvSchema.emptySchema().withColumnSeparator(separator))
                    .readValue(row);
            return Arrays.stream(cells).map(String::strip).toList();
        } catch (IOException _) {
            throw refusal("a quotation mark is not closed, or text follows it. Correct the row.");
        }
    }

    private Refusal refusal(String problem) {
        return new Refusal(file + ", line " + line + ": " + problem);
    }
}
