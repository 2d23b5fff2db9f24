package linkproof.topology;

import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import linkproof.Refusal;
import linkproof.topology.Topology.Cable;

/** A cabling plan as a spreadsheet saves it. The header row tells the separator and the order of the columns. */
final class TopologyCsv {
    private static final List<ObjectReader> DIALECTS = ",;\t"
            .chars()
            .mapToObj(separator -> new CsvMapper()
                    .readerFor(String[].class)
                    .with(CsvSchema.emptySchema().withColumnSeparator((char) separator)))
            .toList();
    private static final int LONGEST_PREAMBLE = 1000;

    private final Path file;
    private final ObjectReader dialect;
    private final List<String> columns;

    private TopologyCsv(Path file, ObjectReader dialect, List<String> columns) {
        this.file = file;
        this.dialect = dialect;
        this.columns = columns;
    }

    static List<Cable> parse(Path file, List<String> lines) {
        for (int index = 0; index < Math.min(lines.size(), LONGEST_PREAMBLE); index++) {
            for (ObjectReader dialect : DIALECTS) {
                List<String> columns =
                        cells(dialect, Topology.fold(lines.get(index))).orElse(List.of());
                if (columns.contains("host") && columns.contains("switch")) {
                    return new TopologyCsv(file, dialect, columns).cables(lines, index);
                }
            }
        }
        throw new Refusal(
                file
                        + " has neither SwitchName= lines nor a header row. Give Slurm's topology.conf, or CSV under the header host,nic,switch,port.");
    }

    private List<Cable> cables(List<String> lines, int header) {
        if (!columns.contains("nic")) {
            throw Topology.refusal(
                    file,
                    header,
                    "The header has no column 'nic'. Add it; an empty cell there means every NIC of the host.");
        }
        Map<List<String>, Cable> byNic = new LinkedHashMap<>();
        for (int index = header + 1; index < lines.size(); index++) {
            try {
                cable(lines.get(index)).ifPresent(cable -> add(cable, byNic));
            } catch (Refusal refusal) {
                throw Topology.refusal(file, index, refusal.getMessage());
            }
        }
        return List.copyOf(byNic.values());
    }

    private static void add(Cable cable, Map<List<String>, Cable> byNic) {
        Cable earlier = byNic.putIfAbsent(List.of(Topology.fold(cable.host()), Topology.fold(cable.nic())), cable);
        if (earlier != null && !earlier.equals(cable)) {
            throw new Refusal((cable.host() + " " + cable.nic()).strip() + " already has a cable, to "
                    + earlier.switchName() + ". Keep one row for each NIC.");
        }
    }

    private Optional<Cable> cable(String line) {
        if (line.isBlank() || line.strip().startsWith("#") || line.startsWith("\"#")) {
            return Optional.empty();
        }
        List<String> cells = cells(dialect, line.split("\\s#(\\s|$)", 2)[0])
                .orElseThrow(() -> new Refusal("A quotation mark is not closed. Keep each row on one line."));
        if (cells.stream().allMatch(String::isEmpty)) {
            return Optional.empty();
        }
        String host = cell(cells, "host");
        String switchName = cell(cells, "switch");
        if (host.isEmpty() || switchName.isEmpty()) {
            throw new Refusal(
                    "The row needs a host and a switch, in the columns and with the separator of the header.");
        }
        String port = cell(cells, "port");
        return Optional.of(new Cable(host, cell(cells, "nic"), switchName, port.isEmpty() ? null : port));
    }

    private String cell(List<String> cells, String column) {
        int index = columns.indexOf(column);
        return index >= 0 && index < cells.size() ? cells.get(index) : "";
    }

    /** Empty where the line is not CSV in this dialect, as a title need not be. */
    private static Optional<List<String>> cells(ObjectReader dialect, String line) {
        try {
            String[] cells = dialect.readValue(line);
            return Optional.of(Arrays.stream(cells).map(String::strip).toList());
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
