package linkproof.launch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The programs that start ranks, in the order in which one is usually run inside the next. */
enum Launcher {
    TORCHRUN("torchrun", "--nproc-per-node=1", "torchrun|pt_elastic|python.*"),
    OPEN_MPI("mpirun", "-N 1", "orted|prted|orterun|prterun|mpirun.*|mpiexec.*"),
    HYDRA("mpiexec", "-ppn 1", "hydra_pmi_proxy"),
    FLUX("flux run", "--tasks-per-node=1", "flux-shell"),
    SLURM("srun", "--ntasks-per-node=1", "slurmstepd.*"),
    // Slurm and Flux set its variables too, for Cray's MPI.
    PALS("mpiexec", "--ppn 1", "palsd"),
    OTHER_PMI("the launcher", "its option for one process on each node", ""),
    KUBERNETES("the Job", "pod anti-affinity", "");

    /** The step that holds the shell of {@code salloc}. It has every variable of a real one. */
    private static final String SLURM_INTERACTIVE_STEP = "4294967290";

    final String command;
    final String onePerNode;

    /** The kernel's name for the process that starts a rank on its node. */
    private final String daemon;

    Launcher(String command, String onePerNode, String daemon) {
        this.command = command;
        this.onePerNode = onePerNode;
        this.daemon = daemon;
    }

    /**
     * An inner launcher passes on the variables of an outer one, so the nearest ancestor decides among those that have
     * left theirs. Where none is to be seen, as in a container, the usual nesting does. An interactive
     * shell is no rank, whatever else its step has set for MPI or PyTorch.
     */
    static Optional<Launcher> innermost(Variables variables, Stream<String> ancestors) {
        List<Launcher> marked = Arrays.stream(values())
                .filter(launcher -> launcher.hasMarked(variables))
                .toList();
        Optional<Launcher> nearest = marked.size() < 2
                ? marked.stream().findFirst()
                : ancestors
                        .flatMap(name -> marked.stream().filter(launcher -> name.matches(launcher.daemon)))
                        .findFirst()
                        .or(() -> Optional.of(marked.getFirst()));
        return nearest.filter(launcher -> launcher != SLURM || !new SlurmStep(variables).isInteractive());
    }

    /** The names of this process's parent, its parent, and so on. */
    static Stream<String> ancestors() {
        return Stream.iterate(
                        ProcessHandle.current().parent(), Optional::isPresent, at -> at.flatMap(ProcessHandle::parent))
                .flatMap(Optional::stream)
                .flatMap(Launcher::name);
    }

    private boolean hasMarked(Variables variables) {
        return switch (this) {
            case TORCHRUN -> variables.has("RANK", "WORLD_SIZE", "MASTER_ADDR");
            case OPEN_MPI -> variables.has("OMPI_COMM_WORLD_RANK");
            case HYDRA -> variables.has("PMI_RANK", "MPI_LOCALNRANKS");
            case FLUX -> variables.has("FLUX_TASK_RANK");
            // A batch script has SLURM_PROCID too, but belongs to no step.
            case SLURM ->
                variables.has("SLURM_PROCID", "SLURM_STEP_NODELIST")
                        && !variables.find("SLURM_STEP_ID").equals(Optional.of(SLURM_INTERACTIVE_STEP));
            case PALS -> variables.has("PALS_RANKID");
            case OTHER_PMI -> variables.has("PMI_RANK");
            case KUBERNETES -> variables.has("JOB_COMPLETION_INDEX");
        };
    }

    private static Stream<String> name(ProcessHandle process) {
        try {
            Path file = Path.of("/proc/" + process.pid() + "/comm");
            return Stream.of(Files.readString(file, StandardCharsets.ISO_8859_1).strip());
        } catch (IOException e) {
            return Stream.empty();
        }
    }
}
