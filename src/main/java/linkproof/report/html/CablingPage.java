package linkproof.report.html;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.cabling.CablingCheck;
import linkproof.cabling.Tiers;
import linkproof.fabric.NaturalOrder;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.FindingText;
import linkproof.report.html.FabricDrawing.DrawnCable;
import linkproof.result.LinkReport.LinkStatus;
import linkproof.topology.CableEnd;
import linkproof.topology.Cabling;
import linkproof.topology.ListedCable;
import linkproof.topology.SwitchCable;
import linkproof.verdict.Verdict;

/** A fabric drawn with its mistakes marked, and the work that they take, by rack. It has no script. */
public record CablingPage(CablingCheck check, Verdict verdict, String counts, UnaryOperator<String> printable) {
    /** Of a fabric with more, only the hosts with a finding are drawn. */
    private static final int MOST_NICS_DRAWN = 128;

    private static final String NO_RACK = "No rack given";

    public void write(PrintWriter out) {
        Template.write(
                "cabling.html",
                out,
                slot -> out.print(
                        switch (slot) {
                            case "state" -> verdict.toString();
                            case "verdict" -> verdict.name();
                            case "headline" ->
                                text(counts + ", with "
                                        + Words.count(check.findings().size(), "finding") + ".");
                            case "work" -> work();
                            case "notes" ->
                                check.notes().stream()
                                        .map(note -> "<li>" + Markup.withCode(text(note)) + "</li>")
                                        .collect(Collectors.joining());
                            case "fabric" -> drawing().section("Cables");
                            default -> Template.resource(slot);
                        }));
    }

    private String work() {
        Map<String, String> racks = new HashMap<>();
        for (ListedCable cable : check.built().cables()) {
            Stream.of(cable, cable.reversed())
                    .forEach(way -> Optional.ofNullable(way.labels().get("a_rack"))
                            .ifPresent(rack -> racks.put(way.a().device(), rack)));
            Optional.ofNullable(cable.labels().get("rack"))
                    .ifPresent(rack ->
                            racks.putIfAbsent(check.built().upward(cable).a().device(), rack));
        }
        Map<String, List<Finding>> byRack = new TreeMap<>(
                Comparator.comparing((String rack) -> rack.equals(NO_RACK)).thenComparing(NaturalOrder::compare));
        check.findings()
                .forEach(finding -> racksOf(finding, racks)
                        .forEach(rack -> byRack.computeIfAbsent(rack, _ -> new ArrayList<>())
                                .add(finding)));
        return byRack.isEmpty()
                ? "<p>None.</p>"
                : byRack.entrySet().stream()
                        .map(rack -> "<div class=\"rack\"><h3>"
                                + text(rack.getKey().equals(NO_RACK) ? NO_RACK : "Rack " + rack.getKey()) + "</h3>\n"
                                + rack.getValue().stream().map(this::task).collect(Collectors.joining("\n")) + "</div>")
                        .collect(Collectors.joining("\n"));
    }

    /** A cable between two racks is on the list of each. */
    private static List<String> racksOf(Finding finding, Map<String, String> ofDevices) {
        List<String> labelled = Stream.of("rack", "a_rack", "b_rack")
                .map(finding.labels()::get)
                .filter(Objects::nonNull)
                .flatMap(racks -> Stream.of(racks.split(", ", -1)))
                .distinct()
                .toList();
        List<String> racks = labelled.isEmpty()
                ? finding.cable().stream()
                        .flatMap(cable -> cable.devices().stream())
                        .map(ofDevices::get)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList()
                : labelled;
        return racks.isEmpty() ? List.of(NO_RACK) : racks;
    }

    private String task(Finding finding) {
        return "<label class=\"finding " + finding.severity()
                + "\"><span><input type=\"checkbox\"> <span class=\"badge " + finding.severity() + "\">"
                + finding.severity() + "</span></span><div><h3>"
                + text(new FindingText((_, host) -> host).title(finding)) + "</h3><p>"
                + Markup.withCode(text(finding.message()))
                + "</p></div></label>";
    }

    private FabricDrawing drawing() {
        Cabling built = check.built();
        Map<String, DrawnCable> marked = new LinkedHashMap<>();
        check.findings()
                .forEach(finding ->
                        marks(finding).forEach(line -> marked.put(line.cable().key(), line)));
        Predicate<String> isASwitch = name -> built.devices().containsKey(name)
                && built.device(CableEnd.on(name)).isSwitch();
        boolean small = built.nicCount() <= MOST_NICS_DRAWN;
        List<DrawnCable> lines = Stream.concat(
                        built.cables().stream()
                                .filter(cable -> built.joinsSwitches(cable) || (small && !built.isInsideASwitch(cable)))
                                .map(cable -> new DrawnCable(cable.plain(), LinkStatus.GOOD))
                                .filter(line -> !marked.containsKey(line.cable().key())),
                        marked.values().stream())
                .map(line -> isASwitch.test(line.cable().devices().getLast())
                        ? line
                        : new DrawnCable(line.cable().reversed(), line.status()))
                .filter(line -> isASwitch.test(line.cable().devices().getLast()))
                .toList();
        Tiers tiers = new Tiers(built);
        return new FabricDrawing(
                lines,
                built.devices().keySet().stream()
                        .filter(name -> tiers.of(name) == 1)
                        .collect(Collectors.toSet()),
                lines.stream()
                        .map(line -> line.cable().devices().getFirst())
                        .filter(isASwitch.negate())
                        .collect(Collectors.toSet()),
                Map.of(LinkStatus.GOOD, "with no finding", LinkStatus.SUSPECT, "missing", LinkStatus.BAD, "wrong"),
                this::text);
    }

    private static Stream<DrawnCable> marks(Finding finding) {
        return switch (finding.figures()) {
            case Figures.Misplaced misplaced ->
                misplaced.found().stream().map(cable -> new DrawnCable(cable, LinkStatus.BAD));
            case Figures.NotFound(List<SwitchCable> planned) ->
                planned.stream().map(cable -> new DrawnCable(cable, LinkStatus.SUSPECT));
            case Figures.FewUplinks few ->
                few.lacking().first().stream()
                        .flatMap(above -> finding.cable().stream()
                                .map(leaf -> new DrawnCable(
                                        SwitchCable.between(leaf.ends().getFirst(), CableEnd.on(above)),
                                        LinkStatus.SUSPECT)));
            case null, default -> finding.cable().stream().map(cable -> new DrawnCable(cable, LinkStatus.BAD));
        };
    }

    private String text(String text) {
        return Markup.escaped(printable.apply(text));
    }
}
