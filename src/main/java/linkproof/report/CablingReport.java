package linkproof.report;

import java.io.PrintWriter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.cabling.CablingCheck;
import linkproof.cabling.Tiers;
import linkproof.fabric.NaturalOrder;
import linkproof.report.html.CablingPage;
import linkproof.topology.Cabling;
import linkproof.topology.ListedCable;
import linkproof.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** A fabric's cabling and what is wrong with it, in each format of {@code linkproof topology}. */
public record CablingReport(CablingCheck check, Verdict verdict) {
    private static final int FORMAT = 1;

    public void table(Page out) {
        Cabling built = check.built();
        Tiers tiers = new Tiers(built);
        out.println(counts() + ".");
        out.println();
        Columns table = new Columns("Tier", "Switches", "Cables down", "Running at")
                .rightAligned(1, 2)
                .endingInProse();
        Map<Integer, List<ListedCable>> below = built.cables().stream()
                .filter(cable -> !built.isInsideASwitch(cable))
                .collect(Collectors.groupingBy(
                        cable -> Math.max(
                                tiers.of(cable.a().device()), tiers.of(cable.b().device())),
                        TreeMap::new,
                        Collectors.toList()));
        below.forEach((tier, cables) -> table.row(
                tier == 0 ? "-" : tier == 1 ? "leaf" : tier.toString(),
                Long.toString(built.devices().values().stream()
                        .filter(device -> device.isSwitch() && tiers.of(device.name()) == tier)
                        .count()),
                Integer.toString(cables.size()),
                Words.firstFew(
                        cables.stream()
                                .map(cable -> cable.rate().toString())
                                .filter(rate -> !rate.isEmpty())
                                .collect(Collectors.groupingBy(rate -> rate, TreeMap::new, Collectors.counting()))
                                .entrySet(),
                        rate -> rate.getKey() + " (" + rate.getValue() + ")")));
        table.print(out);
        out.println();
        conclusion(out);
    }

    private String counts() {
        Cabling built = check.built();
        return Words.count(built.switchCount(), "switch", "switches") + ", "
                + Words.count(built.nicCount(), "NIC") + " and "
                + Words.count(built.cables().size(), "cable");
    }

    /** The notes, the findings and the verdict. */
    public void conclusion(Page out) {
        if (!check.notes().isEmpty()) {
            out.println("Notes");
            check.notes().forEach(note -> out.println("  " + Printable.of(note)));
            out.println();
        }
        new FindingList(HostNames.of(List.of()), out).print(check.findings());
        if (!check.findings().isEmpty()) {
            out.println();
        }
        out.println("Verdict: " + out.painted(verdict.name(), Colour.of(verdict)));
    }

    public void json(PrintWriter out) {
        JsonDocument json = new JsonDocument(FORMAT, out);
        json.field("verdict", verdict);
        json.field("switches", check.built().switchCount());
        json.field("nics", check.built().nicCount());
        json.field("cables", check.built().cables().size());
        json.list("notes", check.notes().stream());
        json.list("findings", check.findings().stream());
        json.end();
    }

    /** The types and rates are there so that it reads back as the same graph. */
    public void csv(PrintWriter out) {
        Cabling built = check.built();
        List<ListedCable> cables = built.cables().stream()
                .map(built::upward)
                .map(cable -> built.joinsSwitches(cable)
                                && NaturalOrder.compare(
                                                cable.a().device(), cable.b().device())
                                        > 0
                        ? cable.reversed()
                        : cable)
                .sorted(Comparator.comparing(built::joinsSwitches)
                        .thenComparing(cable -> cable.a().device(), NaturalOrder::compare)
                        .thenComparing(cable -> String.valueOf(cable.a().port()), NaturalOrder::compare)
                        .thenComparing(cable -> cable.b().device(), NaturalOrder::compare))
                .toList();
        Map<String, Function<ListedCable, @Nullable String>> columns = new LinkedHashMap<>();
        columns.put("a_device", cable -> cable.a().device());
        columns.put("a_port", cable -> cable.a().port());
        columns.put("b_device", cable -> cable.b().device());
        columns.put("b_port", cable -> cable.b().port());
        columns.put("a_type", cable -> built.device(cable.a()).role().toString());
        columns.put("b_type", cable -> built.device(cable.b()).role().toString());
        columns.put("a_address", cable -> cable.a().address());
        columns.put("b_address", cable -> cable.b().address());
        columns.put("width", cable -> cable.rate().width());
        columns.put("speed", cable -> cable.rate().speed());
        cables.stream()
                .flatMap(cable -> cable.labels().keySet().stream())
                .distinct()
                .sorted()
                .forEach(label ->
                        columns.putIfAbsent(label, cable -> cable.labels().get(label)));
        columns.entrySet()
                .removeIf(column -> !column.getKey().matches("[ab]_(device|port)")
                        && cables.stream().map(column.getValue()).allMatch(cell -> cell == null || cell.isEmpty()));
        Csv.write(
                Stream.concat(
                        Stream.of(columns.keySet().stream()),
                        cables.stream().map(cable -> columns.values().stream().map(column -> column.apply(cable)))),
                out);
    }

    public void html(PrintWriter out) {
        new CablingPage(check, verdict, counts(), Printable::of).write(out);
    }
}
