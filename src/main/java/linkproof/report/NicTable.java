package linkproof.report;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import linkproof.fabric.End;
import linkproof.report.digest.NicDigest;
import linkproof.report.digest.NicStage;
import linkproof.report.digest.Samples.Range;
import linkproof.units.Durations;
import linkproof.verdict.HostStatus.Standing;
import org.jspecify.annotations.Nullable;

/** A line for each NIC with its best transfer in each stage, which no slow partner drags down. Where room is short, a line for each node, or for the worst nodes. */
final class NicTable {
    private static final int STATUS = 2;

    /** One figure of a NIC in one stage. */
    private record StageColumn(
            String stage, String heading, Function<NicStage, @Nullable Range> range, boolean latency) {
        /** That of the worst of some NICs. */
        OptionalLong of(List<NicDigest> nics) {
            LongStream best = nics.stream()
                    .flatMap(nic -> Stream.ofNullable(nic.stages().get(stage)))
                    .flatMap(inStage -> Stream.ofNullable(range.apply(inStage)))
                    .mapToLong(latency ? Range::minimum : Range::maximum);
            return latency ? best.max() : best.min();
        }
    }

    private record NicLine(String host, String nic, Standing standing, List<NicDigest> nics) {}

    private final Report report;
    private final Page out;
    private final List<NicDigest> nics;
    private final List<StageColumn> figures;

    NicTable(Report report, Page out) {
        this.report = report;
        this.out = out;
        nics = NicDigest.of(report.run());
        figures = report.stages().stream()
                .flatMap(stage -> Stream.of(
                        new StageColumn(stage.name(), "Send " + report.unit(), NicStage::sent, false),
                        new StageColumn(stage.name(), "Receive", NicStage::received, false),
                        new StageColumn(stage.name(), "Latency", NicStage::latency, true)))
                .filter(figure -> figure.of(nics).isPresent())
                .toList();
    }

    /** @param room the most lines of NICs or nodes, besides the headings and a closing remark */
    void print(int room) {
        if (nics.size() <= room) {
            print(nics.stream().map(nic -> line(List.of(nic))).toList());
            return;
        }
        List<NicLine> nodes = nics.stream()
                .collect(Collectors.groupingBy(nic -> nic.nic().rank(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(this::line)
                .toList();
        if (nodes.size() <= room) {
            print(nodes);
            out.println("Each node by its slowest NIC. `--results bad` shows every NIC.");
            return;
        }
        List<NicLine> worstFirst = nodes.stream()
                .sorted(Comparator.comparing(NicLine::standing).reversed().thenComparingLong(this::speed))
                .toList();
        List<NicLine> rest = worstFirst.subList(room - 1, nodes.size());
        List<NicLine> lines = new ArrayList<>(worstFirst.subList(0, room - 1));
        Standing worst = rest.getFirst().standing();
        boolean alike = worst == rest.getLast().standing();
        lines.add(new NicLine(
                rest.size() + " more",
                alike ? "" : "at worst",
                worst,
                rest.stream().flatMap(node -> node.nics().stream()).toList()));
        print(lines);
        out.println("The worst nodes, by their slowest NICs. `--results bad` shows every NIC.");
    }

    /** A node's line is of the NICs that give it its status. */
    private NicLine line(List<NicDigest> ofANode) {
        Standing standing = Collections.max(ofANode, Comparator.comparing(NicDigest::standing))
                .standing();
        List<NicDigest> worst =
                ofANode.stream().filter(nic -> nic.standing() == standing).toList();
        End first = worst.getFirst().nic();
        String which = worst.size() == 1
                ? first.nic()
                : worst.size() == ofANode.size() ? "all " + worst.size() : worst.size() + " of " + ofANode.size();
        return new NicLine(report.names().host(first), which, standing, worst);
    }

    /** By the first stage, in its worse direction. */
    private long speed(NicLine line) {
        return figures.stream()
                .filter(figure -> figure.stage.equals(figures.getFirst().stage))
                .mapToLong(figure ->
                        (figure.latency ? -1 : 1) * figure.of(line.nics).orElse(0))
                .min()
                .orElse(0);
    }

    private void print(List<NicLine> lines) {
        Set<String> named = new HashSet<>();
        Columns table = new Columns(cells("Host", "NIC", "Status", StageColumn::heading))
                .under(cells(
                        "",
                        "",
                        "",
                        figure -> !named.add(figure.stage)
                                ? ""
                                : report.stages().size() > 1 ? figure.stage : "best flow"))
                .rightAligned(IntStream.range(0, figures.size())
                        .map(index -> STATUS + 1 + index)
                        .toArray())
                .keys(2)
                .names(0)
                .paintedBy((row, column) -> column == STATUS ? Colour.of(lines.get(row).standing) : null);
        lines.forEach(
                line -> table.row(cells(line.host, line.nic, line.standing.toString(), figure -> text(figure, line))));
        table.print(out);
    }

    private String[] cells(String host, String nic, String status, Function<StageColumn, String> cell) {
        return Stream.concat(Stream.of(host, nic, status), figures.stream().map(cell))
                .toArray(String[]::new);
    }

    private String text(StageColumn figure, NicLine line) {
        OptionalLong value = figure.of(line.nics);
        if (value.isEmpty()) {
            return "-";
        }
        return figure.latency
                ? Durations.format(Duration.ofNanos(value.getAsLong()))
                : report.amount((double) value.getAsLong());
    }
}
