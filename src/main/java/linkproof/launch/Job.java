package linkproof.launch;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Refusal;
import org.jspecify.annotations.Nullable;

/** What the innermost launcher says of this process and its peers. */
public final class Job {
    private final Launcher launcher;
    private final Variables variables;
    private final SlurmStep step;

    Job(Launcher launcher, Variables variables) {
        this.launcher = launcher;
        this.variables = variables;
        step = new SlurmStep(variables);
    }

    /** Empty if no launcher started this process. */
    public static Optional<Job> find(Variables variables) {
        return Launcher.innermost(variables, Launcher.ancestors()).map(launcher -> new Job(launcher, variables));
    }

    public int rank() {
        return switch (launcher) {
            case TORCHRUN -> variables.number("RANK");
            case OPEN_MPI -> variables.number("OMPI_COMM_WORLD_RANK");
            case HYDRA, OTHER_PMI -> variables.number("PMI_RANK");
            case FLUX -> variables.number("FLUX_TASK_RANK");
            case SLURM -> step.rank();
            case PALS -> variables.number("PALS_RANKID");
            case KUBERNETES -> variables.number("JOB_COMPLETION_INDEX");
        };
    }

    Launcher launcher() {
        return launcher;
    }

    Variables variables() {
        return variables;
    }

    /** @param stated the value of {@code --ranks} */
    Seat seat(@Nullable Integer stated) {
        int ranks = ranks(stated);
        if (stated != null && stated != ranks) {
            throw new Refusal("--ranks is " + stated + ", but " + launcher.command + " started " + ranks
                    + ". Leave out --ranks.");
        }
        if (isCrowded(ranks)) {
            throw new Refusal("Several ranks were started on one node. linkproof needs one on each, which measures "
                    + "all of its NICs. Start " + launcher.command + " with " + launcher.onePerNode + ".");
        }
        return new Seat(rank(), ranks);
    }

    /** The same on all ranks, and different for two jobs that may share a node. It is no secret. */
    String id() {
        Stream<String> names = switch (launcher) {
            case TORCHRUN -> Stream.of("TORCHELASTIC_RUN_ID", "MASTER_PORT");
            case SLURM -> Stream.of("SLURM_JOB_ID", "SLURM_STEP_ID");
            case PALS -> Stream.of("PALS_APID");
            // These meet at a port that only this job is told of, or in a pod of their own.
            case OPEN_MPI, HYDRA, FLUX, OTHER_PMI, KUBERNETES -> Stream.empty();
        };
        return names.flatMap(name -> variables.find(name).stream()).collect(Collectors.joining("."));
    }

    /** The launcher's own names for the nodes, by rank, or none. */
    List<String> hostNames() {
        return launcher == Launcher.SLURM ? step.nodes() : List.of();
    }

    /** Where rank 0 runs, if the environment tells. */
    Optional<String> firstHost(Seat seat) {
        return switch (launcher) {
            case TORCHRUN -> variables.find("MASTER_ADDR");
            case SLURM -> Optional.of(SlurmNode.address(step.nodes().getFirst()));
            case KUBERNETES -> firstPod(seat);
            case OPEN_MPI, HYDRA, FLUX, PALS, OTHER_PMI -> Optional.empty();
        };
    }

    /** The launcher's private channel, unless the variables of one are those of an outer launcher. */
    Optional<Exchange> exchange() {
        boolean pmi = variables.has("PMI_FD");
        boolean pmix = variables.has("PMIX_NAMESPACE");
        return switch (launcher) {
            case OPEN_MPI, PALS -> pmix ? overPmix() : Optional.empty();
            case HYDRA, OTHER_PMI -> pmi ? overPmi() : Optional.empty();
            case FLUX -> pmi ? overPmi() : pmix ? overPmix() : Optional.empty();
            case SLURM -> {
                if (pmix && variables.text("PMIX_NAMESPACE").equals("slurm.pmix." + id())) {
                    // With a heterogeneous step out of order, Slurm's PMIx calls the wrong node and kills the step.
                    yield step.isOutOfOrder() ? Optional.empty() : overPmix();
                }
                yield pmi && variables.find("PMI_JOBID").stream().allMatch(id()::equals) ? overPmi() : Optional.empty();
            }
            case TORCHRUN, KUBERNETES -> Optional.empty();
        };
    }

    private Optional<Exchange> overPmi() {
        return Optional.of(new PmiExchange(variables.number("PMI_FD")));
    }

    private Optional<Exchange> overPmix() {
        return Optional.of(new PmixExchange());
    }

    private int ranks(@Nullable Integer stated) {
        return switch (launcher) {
            case TORCHRUN -> variables.number("WORLD_SIZE");
            case OPEN_MPI -> variables.number("OMPI_COMM_WORLD_SIZE");
            case HYDRA -> variables.number("PMI_SIZE");
            case FLUX -> variables.number("FLUX_JOB_SIZE");
            case SLURM -> step.tasks();
            case PALS, OTHER_PMI ->
                variables.has("PMI_SIZE")
                        ? variables.number("PMI_SIZE")
                        : required(
                                stated,
                                "The launcher has not set PMI_SIZE, so a rank cannot tell how many others there are. "
                                        + "Give --ranks the number of nodes.");
            case KUBERNETES ->
                required(
                        stated,
                        "Kubernetes does not tell a pod how many others there are. "
                                + "Give --ranks the Job's number of completions.");
        };
    }

    private static int required(@Nullable Integer stated, String otherwise) {
        if (stated == null) {
            throw new Refusal(otherwise);
        }
        return stated;
    }

    private boolean isCrowded(int ranks) {
        return switch (launcher) {
            case TORCHRUN -> variables.number("LOCAL_WORLD_SIZE", 1) > 1;
            case OPEN_MPI -> variables.number("OMPI_COMM_WORLD_LOCAL_SIZE", 1) > 1;
            case HYDRA -> variables.number("MPI_LOCALNRANKS") > 1;
            case FLUX -> ranks > variables.number("FLUX_JOB_NNODES", ranks);
            case SLURM -> ranks != step.nodes().size();
            case PALS -> variables.number("PALS_LOCAL_SIZE", 1) > 1;
            case OTHER_PMI -> variables.number("PMI_LOCAL_SIZE", 1) > 1;
            case KUBERNETES -> false;
        };
    }

    /** The pods of an indexed Job are {@code JOB-INDEX.SUBDOMAIN...}, and each has its full name in /etc/hosts. */
    private static Optional<String> firstPod(Seat seat) {
        try {
            String own = InetAddress.getLocalHost().getCanonicalHostName();
            String pattern = "([^.]+-)" + seat.rank() + "(\\..+)?";
            return own.matches(pattern) ? Optional.of(own.replaceFirst(pattern, "$10$2")) : Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }
}
