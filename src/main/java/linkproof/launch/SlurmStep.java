package linkproof.launch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import linkproof.Refusal;
import linkproof.fabric.HostRanges;

/** The Slurm step whose variables this process has. */
record SlurmStep(Variables variables) {
    int tasks() {
        return variables.number(variables.has("SLURM_STEP_NUM_TASKS") ? "SLURM_STEP_NUM_TASKS" : "SLURM_NTASKS");
    }

    /** Slurm's names for the nodes, by rank. */
    List<String> nodes() {
        return HostRanges.expand(variables.text("SLURM_STEP_NODELIST"));
    }

    /**
     * This node's place in the list. The task's number may be another: Slurm sorts the list, but numbers the tasks of a
     * heterogeneous step by component, and those of an arbitrary distribution as the user named them.
     */
    int rank() {
        List<String> nodes = nodes();
        // enroot's hook for Slurm passes on only what starts with SLURM_.
        Optional<String> own = variables.find("SLURMD_NODENAME").or(() -> variables.find("SLURM_TOPOLOGY_ADDR"));
        return own.isEmpty() || tasks() > nodes.size() ? variables.number("SLURM_PROCID") : place(own.get(), nodes);
    }

    /** Whether the tasks are known to be numbered in another order than the nodes. */
    boolean isOutOfOrder() {
        List<String> nodes = nodes();
        List<String> byComponent = IntStream.range(0, variables.number("SLURM_HET_SIZE", 0))
                .mapToObj(this::component)
                .flatMap(List::stream)
                .filter(Set.copyOf(nodes)::contains)
                .toList();
        return rank() != variables.number("SLURM_PROCID")
                || (byComponent.size() == nodes.size() && !byComponent.equals(nodes));
    }

    /**
     * Whether this command was typed at the shell of {@code srun --pty}, which no other node runs. A step that is started
     * from that shell inherits its port, but has no terminal. What {@code srun --pty} itself starts stays in the task's
     * process group, whereas an interactive shell gives each command its own.
     */
    boolean isInteractive() {
        return variables.has("SLURM_PTY_PORT")
                && variables
                        .find("SLURM_TASK_PID")
                        .map(SlurmStep::isOnTerminalOutside)
                        .orElse(true);
    }

    private List<String> component(int index) {
        return HostRanges.expand(variables
                .find("SLURM_JOB_NODELIST_HET_GROUP_" + index)
                .or(() -> variables.find("SLURM_JOB_NODELIST_PACK_GROUP_" + index))
                .orElse(""));
    }

    /** @param address a node's name, perhaps after those of its switches, each with a dot */
    private static int place(String address, List<String> nodes) {
        for (String name = address; ; name = name.substring(name.indexOf('.') + 1)) {
            if (nodes.contains(name)) {
                return nodes.indexOf(name);
            }
            if (!name.contains(".")) {
                // A report under the wrong names would have sound nodes drained.
                throw new Refusal("Slurm calls this node " + address + ", which is not in SLURM_STEP_NODELIST. "
                        + "Start linkproof with srun, and leave its variables as they are.");
            }
        }
    }

    private static boolean isOnTerminalOutside(String processGroup) {
        try {
            String stat = Files.readString(Path.of("/proc/self/stat"), StandardCharsets.ISO_8859_1);
            // After the command's name: state, parent, process group, session, terminal.
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            return !fields[4].equals("0") && !fields[2].equals(processGroup);
        } catch (IOException e) {
            return true;
        }
    }
}
