package linkproof.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import linkproof.Json;
import linkproof.Refusal;
import linkproof.record.Lines.RecordLine;
import linkproof.result.Header;
import linkproof.result.Interval;
import linkproof.result.Result;
import linkproof.result.ResultTable;
import linkproof.result.Timeline;
import org.jspecify.annotations.Nullable;

/** Reads a run record, whether its run ended, was resumed, was killed or is still going. */
public final class RecordReader {
    /** The one key of a line that holds an interval. */
    static final String INTERVAL = "interval";

    private static final String ADVICE = "Name a file that --record wrote.";
    private static final ObjectMapper MAPPER = Json.MAPPER
            .copy()
            .setAnnotationIntrospector(new RequiredFields())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS);

    private static final int LINES_AT_ONCE = 1024;

    /** @param badField why there is no row */
    private record Parsed(
            RecordLine line, JsonNode json, @Nullable Result row, String badField) {}

    private final Path file;
    private final ResultTable rows = new ResultTable();
    private final ResultReading reading = new ResultReading(MAPPER);
    private final Timeline timeline = new Timeline();
    private @Nullable Conclusion closing;
    private long intactBytes;

    private RecordReader(Path file) {
        this.file = file;
    }

    public static RunRecord read(Path file) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return read(file, in).run();
        } catch (IOException e) {
            String what = e instanceof FileNotFoundException ? e.getMessage() : file + " (" + e.getMessage() + ")";
            throw new Refusal("Cannot read the run record " + what + ". " + ADVICE, e);
        }
    }

    /** @param intactBytes the length of the record without its torn last line, if it has one */
    record Content(RunRecord run, long intactBytes) {}

    /** Leaves the stream open. */
    static Content read(Path file, InputStream in) throws IOException {
        RecordReader reader = new RecordReader(file);
        return new Content(reader.readLines(new Lines(in)), reader.intactBytes);
    }

    private RunRecord readLines(Lines lines) throws IOException {
        RecordLine first = lines.next();
        if (first == null) {
            throw new Refusal(file + " is empty, so it is no run record. " + ADVICE);
        }
        Header header = header(first);
        intactBytes = first.end();
        RecordLine torn = null;
        for (List<RecordLine> batch = lines.next(LINES_AT_ONCE); !batch.isEmpty(); batch = lines.next(LINES_AT_ONCE)) {
            for (Parsed parsed : batch.parallelStream().map(this::parse).toList()) {
                if (torn != null) {
                    throw damaged(torn, "it is not JSON");
                }
                if (parsed.json.isMissingNode()) {
                    torn = parsed.line;
                } else {
                    take(parsed);
                    intactBytes = parsed.line.end();
                }
            }
        }
        List<Result> results = rows.all();
        RowAudit audit = new RowAudit(header, results);
        return new RunRecord(
                header, results, closing == null ? audit.withoutClosingLine(timeline) : audit.checked(closing));
    }

    private Header header(RecordLine line) {
        JsonNode json = json(line);
        if (json.has("results") || new String(line.bytes(), UTF_8).strip().equals("{")) {
            throw refusal(line, "this is a JSON document, as from --format json, and not a run record. " + ADVICE);
        }
        int format = json.path("format").intValue();
        if (format < 1) {
            throw refusal(line, "this is not the header of a run record. " + ADVICE);
        }
        if (format > Header.FORMAT) {
            throw refusal(
                    line,
                    "the record has format " + format + ", and this linkproof reads up to format " + Header.FORMAT
                            + ". Use the release that wrote it, or a later one.");
        }
        return bind(line, json, Header.class);
    }

    /** Runs on any thread, and leaves all complaints to {@link #take}, which has the lines in their order. */
    private Parsed parse(RecordLine line) {
        JsonNode json = json(line);
        try {
            return new Parsed(line, json, reading.row(json), "");
        } catch (ResultReading.BadField e) {
            return new Parsed(line, json, null, e.path);
        }
    }

    private void take(Parsed parsed) {
        RecordLine line = parsed.line;
        JsonNode json = parsed.json;
        if (json.has("format")) {
            throw refusal(line, "a second run record starts here. Keep each run in a file of its own.");
        }
        if (json.has("verdict")) {
            closing = bind(line, json, Conclusion.class);
        } else if (json.has(INTERVAL)) {
            timeline.add(bind(line, json.get(INTERVAL), Interval.class));
        } else if (parsed.row != null) {
            rows.put(parsed.row);
            closing = null;
        } else {
            requireObject(line, json);
            throw badField(line, "'" + parsed.badField + "'");
        }
    }

    private static JsonNode json(RecordLine line) {
        try {
            return MAPPER.readTree(line.bytes());
        } catch (IOException _) {
            return MissingNode.getInstance();
        }
    }

    private <T> T bind(RecordLine line, JsonNode json, Class<T> type) {
        requireObject(line, json);
        try {
            return MAPPER.treeToValue(json, type);
        } catch (JsonProcessingException e) {
            throw badField(line, field(e));
        }
    }

    private void requireObject(RecordLine line, JsonNode json) {
        if (!json.isObject()) {
            throw damaged(line, "it is not a JSON object");
        }
    }

    private Refusal badField(RecordLine line, String field) {
        return damaged(line, field + " is missing or has a value that this release does not know");
    }

    private static String field(JsonProcessingException failure) {
        List<JsonMappingException.Reference> path =
                failure instanceof JsonMappingException mapping ? mapping.getPath() : List.of();
        String name = path.stream()
                .map(JsonMappingException.Reference::getFieldName)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("."));
        return name.isEmpty() ? "a field" : "'" + name + "'";
    }

    private Refusal damaged(RecordLine line, String how) {
        return refusal(line, "the line is damaged: " + how + ". Mend or delete it, or use another copy of the record.");
    }

    private Refusal refusal(RecordLine line, String message) {
        return new Refusal(file + ", line " + line.number() + ": " + message);
    }
}
