package linkproof.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.NaturalOrder;
import linkproof.record.RunRecord;
import linkproof.result.LinkReport.LinkStatus;
import linkproof.topology.SwitchCable;
import linkproof.topology.Topology;

/**
 * The switches by tiers, with each cable coloured by its result, as SVG that needs no script. Fabrics that no cable joins,
 * such as rails, are drawn apart, the worst first. Among thousands of cables the good ones fade, and the bad ones are
 * drawn last, with the names of their ends.
 */
final class FabricDrawing {

    private static final int WIDTH = 1200;
    private static final int MARGIN = 40;
    private static final int TIER_HEIGHT = 130;
    private static final int BOX_HEIGHT = 14;
    private static final int MOST_NAMES_IN_A_TIER = 12;
    private static final int MOST_LISTED = 12;
    private static final int MOST_UNFOLDED = 2;

    private final List<DrawnCable> cables;
    private final Set<String> leaves;
    private final Set<String> hosts;
    private final Map<LinkStatus, String> legend;
    private final UnaryOperator<String> text;
    private final Map<String, List<DrawnCable>> cablesOf = new TreeMap<>(NaturalOrder::compare);

    private record Box(double x, int y, double width, boolean named) {}

    /** A cable, and how it is to be drawn. */
    record DrawnCable(SwitchCable cable, LinkStatus status) {}

    /**
     * @param hosts those at the ends of the lines, which are drawn under the leaves
     * @param legend the word for each status that can occur
     * @param text makes text safe for the page
     */
    FabricDrawing(
            List<DrawnCable> cables,
            Set<String> leaves,
            Set<String> hosts,
            Map<LinkStatus, String> legend,
            UnaryOperator<String> text) {
        this.cables = cables;
        this.leaves = leaves;
        this.hosts = hosts;
        this.legend = new TreeMap<>(legend);
        this.text = text;
        cables.forEach(result -> result.cable()
                .devices()
                .forEach(device ->
                        cablesOf.computeIfAbsent(device, _ -> new ArrayList<>()).add(result)));
    }

    /** Of the cables between a run's switches. */
    static FabricDrawing of(RunRecord record, UnaryOperator<String> text) {
        return new FabricDrawing(
                Optional.ofNullable(record.conclusion().links()).stream()
                        .flatMap(links -> links.whole().stream())
                        .map(result -> new DrawnCable(result.cable(), result.status()))
                        .toList(),
                record.header().topology().stream()
                        .map(Topology.Cable::switchName)
                        .collect(Collectors.toSet()),
                Set.of(),
                Stream.of(LinkStatus.values()).collect(Collectors.toMap(status -> status, LinkStatus::toString)),
                text);
    }

    /** Empty where no cable is known. */
    String section(String heading) {
        List<List<List<String>>> fabrics = new ArrayList<>();
        Set<String> placed = new HashSet<>();
        cablesOf.keySet().stream()
                .filter(device -> !placed.contains(device) && !hosts.contains(device))
                .forEach(device -> {
                    List<String> joined = outwardFrom(List.of(device)).stream()
                            .flatMap(List::stream)
                            .sorted(NaturalOrder::compare)
                            .toList();
                    placed.addAll(joined);
                    List<String> bottom =
                            joined.stream().filter(leaves::contains).toList();
                    List<List<String>> tiers = outwardFrom(bottom.isEmpty() ? List.of(device) : bottom);
                    List<String> below = tiers.stream()
                            .flatMap(List::stream)
                            .flatMap(this::neighbours)
                            .filter(hosts::contains)
                            .distinct()
                            .toList();
                    fabrics.add(Stream.concat(Stream.of(below).filter(some -> !some.isEmpty()), tiers.stream())
                            .toList());
                });
        fabrics.sort(Comparator.comparing((List<List<String>> tiers) -> worst(cablesIn(tiers)))
                .reversed());
        String key = legend.keySet().stream()
                .map(status -> "<span><svg width=\"28\" height=\"8\"><path class=\"" + status
                        + "\" d=\"M0 4H28\"/></svg>" + legend.get(status) + "</span>")
                .collect(Collectors.joining());
        return cables.isEmpty()
                ? ""
                : "<section id=\"fabric\"><h2>" + heading + "</h2><p class=\"legend\">" + key + "</p>\n"
                        + IntStream.range(0, fabrics.size())
                                .mapToObj(index ->
                                        figure(fabrics.get(index), index == 0 || fabrics.size() <= MOST_UNFOLDED))
                                .collect(Collectors.joining("\n"))
                        + "</section>";
    }

    /** Some switches, then those one cable further, and so on. */
    private List<List<String>> outwardFrom(List<String> first) {
        List<List<String>> tiers = new ArrayList<>();
        Set<String> seen = new HashSet<>(first);
        for (List<String> tier = first; !tier.isEmpty(); ) {
            tiers.add(tier);
            tier = tier.stream()
                    .flatMap(this::neighbours)
                    .filter(device -> !hosts.contains(device))
                    .filter(seen::add)
                    .toList();
        }
        return tiers;
    }

    private Stream<String> neighbours(String device) {
        return cablesOf.getOrDefault(device, List.of()).stream().flatMap(line -> line.cable().devices().stream());
    }

    /** A host's cable has its switch last. */
    private List<DrawnCable> cablesIn(List<List<String>> tiers) {
        return tiers.stream()
                .flatMap(List::stream)
                .flatMap(device -> cablesOf.getOrDefault(device, List.of()).stream()
                        .filter(result -> result.cable().devices().getLast().equals(device)))
                .toList();
    }

    private static LinkStatus worst(List<DrawnCable> some) {
        return some.stream()
                .map(DrawnCable::status)
                .max(Comparator.naturalOrder())
                .orElse(LinkStatus.GOOD);
    }

    private String figure(List<List<String>> tiers, boolean unfolded) {
        List<DrawnCable> own = cablesIn(tiers);
        Map<LinkStatus, List<DrawnCable>> byStatus =
                own.stream().collect(Collectors.groupingBy(DrawnCable::status, TreeMap::new, Collectors.toList()));
        List<DrawnCable> marked = Stream.of(LinkStatus.BAD, LinkStatus.SUSPECT)
                .flatMap(status -> byStatus.getOrDefault(status, List.of()).stream())
                .limit(MOST_LISTED)
                .toList();
        Map<String, Box> boxes = boxes(
                tiers,
                marked.stream()
                        .flatMap(result -> result.cable().devices().stream())
                        .collect(Collectors.toSet()));
        List<String> switches = boxes.keySet().stream()
                .filter(device -> !hosts.contains(device))
                .toList();
        StringBuilder html = new StringBuilder("<details" + (unfolded || !marked.isEmpty() ? " open" : "")
                + "><summary>" + text.apply(switches.getFirst()) + " and the " + (switches.size() - 1)
                + " switches that it reaches: "
                + byStatus.entrySet().stream()
                        .map(status -> status.getValue().size() + " " + legend.get(status.getKey()))
                        .collect(Collectors.joining(", "))
                + "</summary>");
        StringBuilder svg = new StringBuilder("<svg role=\"img\" viewBox=\"0 0 " + WIDTH + " "
                + (2 * MARGIN + (tiers.size() - 1) * TIER_HEIGHT) + "\">");
        byStatus.forEach((status, alike) -> svg.append(String.format(
                Locale.ROOT,
                "<path class=\"%s\" opacity=\"%.2f\" d=\"%s\"/>",
                status,
                status.compareTo(LinkStatus.SUSPECT) >= 0 ? 1 : Math.clamp(8 / Math.sqrt(alike.size()), 0.1, 0.8),
                alike.stream().map(result -> line(result, boxes)).collect(Collectors.joining()))));
        boxes.forEach((device, box) -> svg.append(box(device, box)));
        html.append(Markup.scrolling(svg + "</svg>"));
        marked.forEach(result -> html.append("<p><span class=\"badge "
                + (result.status() == LinkStatus.BAD ? "fail" : "inconclusive") + "\">" + legend.get(result.status())
                + "</span> "
                + text.apply(result.cable().toString()) + "</p>"));
        return html.append("</details>").toString();
    }

    private static Map<String, Box> boxes(List<List<String>> tiers, Set<String> marked) {
        Map<String, Box> boxes = new LinkedHashMap<>();
        for (int tier = 0; tier < tiers.size(); tier++) {
            List<String> row = tiers.get(tier);
            double room = (double) (WIDTH - 2 * MARGIN) / row.size();
            for (int place = 0; place < row.size(); place++) {
                boxes.put(
                        row.get(place),
                        new Box(
                                MARGIN + room * (place + 0.5),
                                MARGIN + (tiers.size() - 1 - tier) * TIER_HEIGHT,
                                Math.min(90, 0.75 * room),
                                row.size() <= MOST_NAMES_IN_A_TIER || marked.contains(row.get(place))));
            }
        }
        return boxes;
    }

    /** A switch's cables leave it side by side, so that parallel ones can be told apart. */
    private String line(DrawnCable result, Map<String, Box> boxes) {
        return result.cable().devices().stream()
                .map(device -> {
                    Box box = Objects.requireNonNull(boxes.get(device));
                    List<DrawnCable> all = cablesOf.getOrDefault(device, List.of());
                    int place = IntStream.range(0, all.size())
                            .filter(index -> all.get(index)
                                    .cable()
                                    .ends()
                                    .equals(result.cable().ends()))
                            .findFirst()
                            .orElse(0);
                    return Math.round(box.x + box.width * ((place + 0.5) / all.size() - 0.5)) + " " + box.y;
                })
                .collect(Collectors.joining(" ", "M", ""));
    }

    private String box(String device, Box box) {
        String name = text.apply(device);
        return String.format(
                        Locale.ROOT,
                        "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" rx=\"2\"><title>%s</title></rect>",
                        box.x - box.width / 2,
                        box.y - BOX_HEIGHT / 2,
                        box.width,
                        BOX_HEIGHT,
                        name)
                + (box.named
                        ? "<text x=\"" + Math.round(box.x) + "\" y=\""
                                + (box.y + (leaves.contains(device) || hosts.contains(device) ? 24 : -13)) + "\">"
                                + name + "</text>"
                        : "");
    }
}
