package linkproof.bench;

import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import linkproof.fabric.Node;
import linkproof.preset.Keys;
import linkproof.preset.Preset;
import linkproof.preset.Presets;
import linkproof.preset.Settings;
import linkproof.report.Columns;
import linkproof.report.Page;
import linkproof.report.Screen;
import linkproof.run.ImaginedNodes;
import linkproof.run.Plan;
import linkproof.schedule.Step;
import linkproof.testing.Linkproof;
import linkproof.topology.Topology;

/** What planning costs: the command from start to exit, and each pattern by itself at several sizes. */
public final class PlannerBench {
    private static final List<String> PRESETS =
            List.of("nicp2p --parallel", "bringup", "pairs", "ring", "alltoall", "incast", "outcast");
    private static final List<Integer> NODES = List.of(16, 128, 2048);
    private static final List<Integer> NICS = List.of(1, 8, 16);
    private static final int REPEATS = 5;

    private PlannerBench() {}

    public static void main(String[] args) {
        var card = new Scorecard("linkproof plan for 2,048 nodes x 8 NICs, from start to exit");
        for (String preset : List.of("nicp2p", "bringup")) {
            var seconds = new Sample();
            for (int run = 0; run < REPEATS; run++) {
                seconds.add(Runs.seconds(
                        () -> Runs.passed(Linkproof.run("plan", preset, "--nodes", "2048", "--nics-per-node", "8"))));
            }
            card.atMost(preset, seconds.median(), 2, " s", seconds.describe(1) + " in " + REPEATS + " runs");
        }
        printEachPattern();
        card.conclude();
    }

    private static void printEachPattern() {
        var headings = new ArrayList<>(List.of("Pattern", "Nodes"));
        NICS.forEach(nics -> headings.add(nics + (nics == 1 ? " NIC" : " NICs")));
        var table = new Columns(headings.toArray(String[]::new)).rightAligned(1, 2, 3, 4);
        for (String preset : PRESETS) {
            for (int nodes : NODES) {
                Preset settled = preset(preset, nodes);
                var cells = new ArrayList<>(
                        List.of(settled.stages().getFirst().pattern().toString(), "" + nodes));
                NICS.forEach(nics -> cells.add(cost(settled, nodes, nics)));
                table.row(cells.toArray(String[]::new));
            }
        }
        var out = new PrintWriter(System.out, true);
        out.println("\nPlanning a stage and making its first step: the median time, and the heap that both then hold");
        table.print(new Page(out, Screen.NONE));
    }

    private static Preset preset(String commandLine, int nodes) {
        Preset preset = Presets.load(commandLine.split(" ")[0]);
        Settings flags = Settings.NONE;
        if (commandLine.endsWith("--parallel")) {
            flags = flags.with(Keys.PARALLEL, true);
        } else if (commandLine.equals("pairs")) {
            flags = flags.with(Keys.PARALLEL, true)
                    .with(
                            Keys.PAIR_LIST,
                            IntStream.range(0, nodes / 2)
                                    .mapToObj(pair -> 2 * pair + "=" + (2 * pair + 1))
                                    .collect(Collectors.joining(",")));
        }
        return preset.withStages(preset.stages().subList(0, 1)).overriddenBy(flags);
    }

    private static String cost(Preset preset, int nodeCount, int nics) {
        var imagined = new ImaginedNodes(preset);
        List<Node> nodes = imagined.nodes(imagined.hosts(nodeCount), nics);
        var millis = new Sample();
        double megabytes = 0;
        for (int run = 0; run < REPEATS; run++) {
            long before = heapInUse();
            long began = System.nanoTime();
            Plan plan = new Plan(preset, nodes, Topology.UNKNOWN);
            Step first = plan.legs().getFirst().schedule().step(0);
            millis.add((System.nanoTime() - began) / 1e6);
            megabytes = Math.max(0, heapInUse() - before) / 1e6;
            Reference.reachabilityFence(List.of(plan, first));
        }
        return "%.1f ms, %.1f MB".formatted(millis.median(), megabytes);
    }

    private static long heapInUse() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
