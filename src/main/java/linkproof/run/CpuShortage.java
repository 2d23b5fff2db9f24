package linkproof.run;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import linkproof.Words;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.preset.Keys;
import linkproof.preset.Stage;

/** Each NIC at work keeps a thread busy, so on a rank with fewer CPUs than that, healthy NICs can read slow. */
final class CpuShortage {
    private CpuShortage() {}

    /** A warning that names such ranks. */
    static Optional<String> of(Plan plan) {
        int atOnce = plan.legs().stream()
                .mapToInt(leg -> nicsAtOnce(leg.stage()))
                .max()
                .orElseThrow();
        ToLongFunction<Node> atWork =
                node -> Math.min(atOnce, node.nics().stream().filter(Nic::isUp).count());
        List<Node> starved = plan.nodes().stream()
                .filter(node -> node.cpus() != null && node.cpus() < atWork.applyAsLong(node))
                .toList();
        return starved.stream()
                .findFirst()
                .map(
                        first -> "There are fewer CPUs than NICs at work on " + Words.firstFew(starved, Node::host)
                                + ": " + first.host() + " has "
                                + Words.count(Objects.requireNonNull(first.cpus()), "CPU") + " for "
                                + atWork.applyAsLong(first)
                                + " NICs, which may read slow. Give each rank a CPU for each NIC, with --cpus-per-task in Slurm or the pod's CPU limit.");
    }

    private static int nicsAtOnce(Stage stage) {
        return stage.isSerial() ? 1 : stage.settings().find(Keys.NICS_AT_ONCE).orElse(Integer.MAX_VALUE);
    }
}
