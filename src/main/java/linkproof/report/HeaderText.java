package linkproof.report;

import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.fabric.Node;
import linkproof.fabric.Transport;
import linkproof.preset.Keys;
import linkproof.preset.Measure;
import linkproof.preset.Setting;
import linkproof.result.Header;
import linkproof.result.Header.StagePlan;
import linkproof.result.Tuned;

/** The top of a terminal report: what ran, on what, and with which settings. */
final class HeaderText {
    private final Header header;
    private final HostNames names;

    HeaderText(Report report) {
        header = report.header();
        names = report.names();
    }

    void print(PrintWriter out) {
        out.println(Printable.of("linkproof " + header.version() + ": " + header.preset() + ", started "
                + header.started().truncatedTo(ChronoUnit.SECONDS)));
        Columns lines = new Columns("", "").indented().row("Cluster", cluster());
        if (isRdma()) {
            lines.row("RDMA", rdma());
        }
        for (String version : onWhichNodes(node -> Stream.ofNullable(node.ucxVersion()))) {
            lines.row("UCX", version);
        }
        for (String setting : onWhichNodes(HeaderText::siteSettings)) {
            lines.row("Site", setting);
        }
        header.stages().forEach(stage -> lines.row("Stage", stage.name() + ": " + stage(stage)));
        header.stages().stream()
                .flatMap(stage -> stage.tuning().stream())
                .filter(tuned -> tuned.table() != null)
                .map(tuned -> tuned.table() + ", rule " + tuned.rule() + ": " + tuned.settings())
                .distinct()
                .forEach(tuning -> lines.row("Tuning", tuning));
        header.notes().forEach(note -> lines.row("Note", note));
        lines.print(out);
    }

    private String cluster() {
        List<Node> nodes = header.inventory();
        int nics = nodes.stream().mapToInt(node -> node.nics().size()).max().orElse(0);
        boolean hostEach = names.shared().isEmpty();
        return Words.count(nodes.size(), hostEach ? "node" : "rank") + " x " + Words.count(nics, "NIC") + " over "
                + (isRdma() ? "RDMA" : "TCP") + (hostEach ? "" : "; HOST#N is rank N");
    }

    private boolean isRdma() {
        return Transport.RDMA.toString().equalsIgnoreCase(value(header.settings(), Keys.TRANSPORT));
    }

    private String rdma() {
        return "GID index: " + inForce(Keys.GID_INDEX, "_GID_INDEX")
                + "; traffic class: " + inForce(Keys.TRAFFIC_CLASS, "_TRAFFIC_CLASS")
                + "; service level: " + inForce(Keys.SERVICE_LEVEL, "_SL");
    }

    /** Without the flag, a site's variable decides; UCX takes it under several prefixes, such as IB and RC_MLX5. */
    private String inForce(Setting<?> setting, String ucxSuffix) {
        boolean setBySite = header.inventory().stream()
                .flatMap(node -> node.ucxSettings().keySet().stream())
                .anyMatch(name -> name.endsWith(ucxSuffix));
        return header.settings().getOrDefault(setting.key(), setBySite ? "the site's, below" : "UCX's default");
    }

    private static Stream<String> siteSettings(Node node) {
        return node.ucxSettings().entrySet().stream().map(setting -> setting.getKey() + "=" + setting.getValue());
    }

    /** Each fact once, with the nodes that it holds on unless that is all of those that could tell. */
    private List<String> onWhichNodes(Function<Node, Stream<String>> facts) {
        Map<String, List<String>> holders = new TreeMap<>();
        for (Node node : header.inventory()) {
            String name = names.host(node.rank(), node.host());
            facts.apply(node)
                    .forEach(fact -> holders.computeIfAbsent(fact, _ -> new ArrayList<>())
                            .add(name));
        }
        long telling = header.inventory().stream()
                .filter(node -> node.ucxVersion() != null)
                .count();
        return holders.entrySet().stream()
                .map(fact -> fact.getValue().size() >= telling
                        ? fact.getKey()
                        : fact.getKey() + " on " + Words.firstFew(fact.getValue()))
                .toList();
    }

    private static String stage(StagePlan stage) {
        return transfer(stage) + "; " + Words.count(stage.transfers(), "transfer") + " in "
                + Words.count(stage.steps(), "step");
    }

    /** What each transfer of a stage does. */
    static String transfer(StagePlan stage) {
        Map<String, String> settings = stage.settings();
        String length = settings.containsKey(Keys.ITERATIONS.key())
                ? value(settings, Keys.ITERATIONS) + " iterations"
                : value(settings, Keys.DURATION);
        int paths = stage.tuning().stream()
                .mapToInt(Tuned::paths)
                .max()
                .orElseGet(() -> Integer.parseInt(
                        settings.getOrDefault(Keys.PATHS.key(), "1").strip()));
        String size = value(settings, settings.containsKey(Keys.SIZES.key()) ? Keys.SIZES : Keys.SIZE);
        String how = switch (Measure.of(stage)) {
            case BANDWIDTH -> value(settings, Keys.OP);
            case LATENCY -> "ping-pong";
            case LOAD ->
                value(settings, Keys.OP)
                        + (Boolean.parseBoolean(value(settings, Keys.BIDIRECTIONAL)) ? " both ways" : "")
                        + " under load";
        };
        return how + ", " + (size.matches("\\d+") ? size + "-byte" : size) + " messages, " + length + " each"
                + (settings.containsKey(Keys.RUN_FOR.key()) ? ", repeated for " + value(settings, Keys.RUN_FOR) : "")
                + (paths == 1 ? "" : ", " + (stage.tuning().size() > 1 ? "up to " : "") + paths + " paths");
    }

    private static String value(Map<String, String> settings, Setting<?> setting) {
        return settings.getOrDefault(setting.key(), String.valueOf(setting.fallback()))
                .strip();
    }
}
