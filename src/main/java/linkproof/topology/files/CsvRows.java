package linkproof.topology.files;

import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.topology.CableEnd;
import linkproof.topology.Device.Role;
import linkproof.topology.DeviceNames;
import linkproof.topology.ListedCable;
import linkproof.topology.Source;
import org.jspecify.annotations.Nullable;

/** Makes cables of the rows of one list. A port may be listed with no cable. */
final class CsvRows {
    private static final String MONTH = "(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])";
    private static final Pattern DATE = Pattern.compile("(?i)\\d{1,2}[-. ]+" + MONTH + ".*|" + MONTH
            + "[-. ]+\\d+|\\d+[/.]\\d+[/.]20\\d\\d|20\\d\\d-\\d\\d-\\d\\d.*");
    private static final Pattern RANGE = Pattern.compile("\\[\\d+([-,]|]?$)");
    private static final Pattern NO_DATA = Pattern.compile("(?i).*(power|console|psu).*");
    private static final Pattern OF_A_PANEL = Pattern.compile("(?i).*(front|rear).?port");

    private final CsvColumns columns;
    private final Listing listing;
    private final Map<String, Optional<Role>> rolesByType = new HashMap<>();
    private final Map<String, ListedCable> ofEveryNic = new HashMap<>();

    CsvRows(CsvColumns columns, Listing listing) {
        this.columns = columns;
        this.listing = listing;
    }

    void add(List<String> cells, Source source) {
        Map<String, String> row = byMeaning(cells, source);
        String types = row.getOrDefault("a_type", "") + "\n" + row.getOrDefault("b_type", "") + "\n"
                + row.getOrDefault("type", "");
        if (types.lines().anyMatch(OF_A_PANEL.asMatchPredicate())) {
            listing.note("Cables to patch panels in " + source.file()
                    + " were not followed. List each link from one device to the other.");
            return;
        }
        if (types.lines().anyMatch(NO_DATA.asMatchPredicate())
                || Stream.of("a_port", "b_port")
                        .anyMatch(port ->
                                NO_DATA.matcher(row.getOrDefault(port, "")).matches())) {
            return;
        }
        if (!columns.ofNics() && row.containsKey("b_port") && !row.containsKey("b_device")) {
            listing.note("Rows of " + source.file()
                    + " whose second end has a port and no device, as a circuit has, were passed over.");
            return;
        }
        EndColumns a = side("a_", row, source);
        EndColumns b = side("b_", row, source);
        if (a.devices.isEmpty() || b.devices.isEmpty()) {
            return;
        }
        int count = Math.max(a.count(), b.count());
        if (!a.fits(count) || !b.fits(count)) {
            throw source.refusal(
                    "It is ambiguous which of " + count
                            + " devices or ports in the range has which cable. Give the other end a range of as many ports, or each cable a row.");
        }
        for (int index = 0; index < count; index++) {
            add(Labels.on(a.end(index), b.end(index), row, source));
        }
    }

    private void add(ListedCable cable) {
        if (columns.ofNics() && cable.a().port() == null) {
            ListedCable earlier =
                    ofEveryNic.computeIfAbsent(DeviceNames.fold(cable.a().device()), _ -> cable);
            if (!earlier.b().key().equalsIgnoreCase(cable.b().key())) {
                throw cable.source()
                        .refusal(cable.a() + " is on " + earlier.b() + " by " + earlier.source()
                                + ". Name the NICs, or keep one row.");
            }
        }
        listing.add(cable);
    }

    /** The cells that are not empty. */
    private Map<String, String> byMeaning(List<String> cells, Source source) {
        Map<String, String> row = new HashMap<>();
        for (int column = 0; column < cells.size(); column++) {
            if (!cells.get(column).isEmpty() && column >= columns.meanings().size()) {
                throw source.refusal(
                        "The row has more cells than the header. Put a cell that holds the separator in quotation marks.");
            }
            if (!cells.get(column).isEmpty() && !columns.meanings().get(column).isEmpty()) {
                row.merge(columns.meanings().get(column), cells.get(column), (one, other) -> one + ", " + other);
            }
        }
        boolean cutShort = Stream.of("a_device", "b_device", columns.ofNics() ? "a_device" : "b_port")
                .anyMatch(meaning -> columns.meanings().indexOf(meaning) >= cells.size());
        boolean uncabled = row.containsKey("a_device") != row.containsKey("b_device")
                && row.containsKey("a_port") != row.containsKey("b_port");
        if ((cutShort && !uncabled) || !(row.containsKey("a_device") || row.containsKey("b_device"))) {
            throw source.refusal(
                    "The row needs " + (columns.ofNics() ? "a host and a switch" : "two devices with their ports")
                            + ", in the columns and with the separator of the header.");
        }
        return row;
    }

    /** One end of a row, with its ranges expanded. */
    private record EndColumns(
            List<String> devices,
            List<String> ports,
            @Nullable String address) {
        int count() {
            return Math.max(devices.size(), ports.size());
        }

        boolean fits(int count) {
            return (devices.size() == count && ports.size() <= 1)
                    || (ports.size() == count && devices.size() == 1)
                    || (devices.size() == 1 && ports.isEmpty());
        }

        CableEnd end(int index) {
            return new CableEnd(
                    devices.get(index % devices.size()),
                    ports.isEmpty() ? null : ports.get(index % ports.size()),
                    address);
        }
    }

    /** Takes its cells out of the row, which leaves the labels. */
    private EndColumns side(String side, Map<String, String> row, Source source) {
        String device = row.remove(side + "device");
        String port = row.remove(side + "port");
        String address = row.remove(side + "address");
        String type = Objects.requireNonNullElse(row.remove(side + "type"), "");
        if (device == null && port != null) {
            throw source.refusal(
                    "The port " + port + " has no device. Fill in each row, since a merged cell is saved as empty.");
        }
        if (port != null && (DATE.matcher(port).matches() || (port.contains(",") && !port.contains("[")))) {
            throw source.refusal(
                    "'" + port
                            + "' is not one port. Give each cable a row, and keep a spreadsheet from making dates by formatting the column as text.");
        }
        List<String> devices = names(device, source);
        (columns.ofNics()
                        ? Optional.of(side.equals("a_") ? Role.HOST : Role.SWITCH)
                        : rolesByType.computeIfAbsent(type, Roles::named))
                .ifPresent(role -> devices.forEach(name -> listing.state(name, role)));
        return new EndColumns(
                devices,
                names(
                        port == null ? null : port.endsWith(".0") ? port.replaceFirst("^(\\d+)\\.0$", "$1") : port,
                        source),
                address == null ? null : address(address, source));
    }

    private List<String> names(@Nullable String cell, Source source) {
        if (cell != null && (cell.indexOf('\ufffd') >= 0 || cell.indexOf('\n') >= 0)) {
            throw source.refusal(
                    "'" + cell.lines().findFirst().orElse("")
                            + "' holds a line break, or a character that is not UTF-8. Check its quotation marks, and save the file as CSV UTF-8.");
        }
        return cell == null
                ? List.of()
                : cell.indexOf('[') >= 0 && RANGE.matcher(cell).find() ? listing.expand(cell, source) : List.of(cell);
    }

    /** As a trace gives it, without the length of its prefix. */
    private static String address(String typed, Source source) {
        try {
            String address = typed.replaceFirst("/\\d+$", "");
            // Java would take 10.0.1 for 10.0.0.1.
            return InetAddress.ofLiteral(address.contains(":") || address.matches("(\\d+\\.){3}\\d+") ? address : "")
                    .getHostAddress();
        } catch (IllegalArgumentException e) {
            throw new Refusal(
                    source + ": '" + typed + "' is not an IP address. Correct it, or leave the cell empty.", e);
        }
    }
}
