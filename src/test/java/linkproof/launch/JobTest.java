package linkproof.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import linkproof.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobTest {
    private static final String SLURM =
            "SLURM_PROCID=1 SLURM_NTASKS=3 SLURM_STEP_NODELIST=n[08-10] SLURM_JOB_ID=7 SLURM_STEP_ID=2 ";
    private static final String OPEN_MPI = "OMPI_COMM_WORLD_RANK=2 OMPI_COMM_WORLD_SIZE=4 ";
    private static final String HYDRA = "PMI_RANK=3 PMI_SIZE=5 PMI_FD=9 MPI_LOCALNRANKS=1 ";
    private static final String TORCHRUN = "RANK=4 WORLD_SIZE=6 MASTER_ADDR=n1 MASTER_PORT=29500 ";
    private static final String FLUX = "FLUX_TASK_RANK=5 FLUX_JOB_SIZE=7 FLUX_JOB_NNODES=7 PMI_RANK=5 PMI_FD=9 ";
    private static final String PALS = "PALS_RANKID=6 PALS_APID=a1 PALS_LOCAL_SIZE=1 PMI_RANK=6 PMI_SIZE=8 ";

    @ParameterizedTest
    @CsvSource({
        SLURM + ", 1, 3",
        SLURM + OPEN_MPI + ", 2, 4",
        SLURM + HYDRA + ", 3, 5",
        SLURM + OPEN_MPI + TORCHRUN + ", 4, 6",
        SLURM + FLUX + ", 5, 7",
        "JOB_COMPLETION_INDEX=0 " + OPEN_MPI + ", 2, 4",
        PALS + ", 6, 8",
        SLURM + PALS + ", 1, 3",
        FLUX + PALS + ", 5, 7",
        SLURM + "SLURM_PTY_PORT=4000 " + OPEN_MPI + ", 2, 4",
        "PMI_RANK=1 PMI_SIZE=2, 1, 2",
        "PMI_RANK=1 PMI_SIZE=2 PMI_FD=9, 1, 2"
    })
    void theLauncherThatIsUsuallyInnermostGivesTheSeat(String variables, int rank, int ranks) {
        assertThat(job(variables).seat(null)).isEqualTo(new Seat(rank, ranks));
    }

    @Test
    void theNearestDaemonOutranksTheUsualNesting() {
        assertThat(Launcher.innermost(variables(SLURM + OPEN_MPI + TORCHRUN), Stream.of("bash", "slurmstepd", "orted")))
                .contains(Launcher.SLURM);
    }

    @ParameterizedTest
    @CsvSource({
        "SLURM_PROCID=0 SLURM_NTASKS=3 SLURM_JOB_ID=7",
        SLURM + "SLURM_STEP_ID=4294967290",
        SLURM + "SLURM_PTY_PORT=4000",
        SLURM + "SLURM_PTY_PORT=4000 PMI_RANK=1 PMI_SIZE=3 PMI_FD=9 " + TORCHRUN,
        "RANK=1",
        "PMI_RANK="
    })
    void aBatchScriptOrAnInteractiveShellIsNoRank(String variables) {
        assertThat(Launcher.innermost(variables(variables), Stream.of("slurmstepd")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        SLURM + "SLURM_NTASKS=6, srun with --ntasks-per-node=1",
        OPEN_MPI + "OMPI_COMM_WORLD_LOCAL_SIZE=2, mpirun with -N 1",
        HYDRA + "MPI_LOCALNRANKS=2, mpiexec with -ppn 1",
        TORCHRUN + "LOCAL_WORLD_SIZE=2, torchrun with --nproc-per-node=1",
        FLUX + "FLUX_JOB_NNODES=2, flux run with --tasks-per-node=1",
        OPEN_MPI + "OMPI_COMM_WORLD_SIZE=many, OMPI_COMM_WORLD_SIZE is 'many'",
        PALS + "PALS_LOCAL_SIZE=2, mpiexec with --ppn 1",
        "PMI_RANK=1 PMI_SIZE=2 PMI_LOCAL_SIZE=2, one process on each node",
        SLURM + "SLURMD_NODENAME=n11, 'n11, which is not in SLURM_STEP_NODELIST'",
        "PALS_RANKID=0, Give --ranks",
        "JOB_COMPLETION_INDEX=0, Give --ranks"
    })
    void aJobThatCannotRunIsRefusedWithItsRemedy(String variables, String remedy) {
        assertThatThrownBy(() -> job(variables).seat(null))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(remedy);
    }

    @ParameterizedTest
    @CsvSource({
        "SLURMD_NODENAME=n08, n08",
        "SLURM_TOPOLOGY_ADDR=spine.leaf2.n10, n10",
        "'SLURM_STEP_NODELIST=a,n1.a,n2.a SLURM_TOPOLOGY_ADDR=leaf.n2.a', n2.a"
    })
    void aSlurmRankHasItsOwnNodesNameWhateverItsTaskNumber(String variables, String node) {
        Job job = job(SLURM + variables);
        assertThat(job.hostNames().get(job.seat(null).rank())).isEqualTo(node);
    }

    @Test
    void aStepUsesItsOwnChannelAndNeverThatOfAnOuterStep() {
        assertThat(exchange("PMIX_NAMESPACE=slurm.pmix.7.2")).containsInstanceOf(PmixExchange.class);
        assertThat(exchange("PMIX_NAMESPACE=slurm.pmix.7.1 PMI_FD=9 PMI_JOBID=7.2"))
                .containsInstanceOf(PmiExchange.class);
        assertThat(exchange("PMI_FD=9 PMI_JOBID=7.1")).isEmpty();
    }

    @Test
    void pmixIsLeftAloneByEveryRankOfAJobWhoseComponentsAreOutOfOrder() {
        String pmix = "PMIX_NAMESPACE=slurm.pmix.7.2 SLURMD_NODENAME=n09 ";
        String components = "SLURM_HET_SIZE=2 SLURM_JOB_NODELIST_HET_GROUP_0=%s SLURM_JOB_NODELIST_HET_GROUP_1=%s";
        assertThat(exchange(pmix + components.formatted("n08", "n[09-11]"))).isPresent();
        assertThat(exchange(pmix + components.formatted("n10", "n[08-09]"))).isEmpty();
        assertThat(exchange(pmix + "SLURM_PROCID=0")).isEmpty();
    }

    private static Optional<Exchange> exchange(String more) {
        return job(SLURM + more).exchange();
    }

    private static Job job(String assignments) {
        Variables variables = variables(assignments);
        return new Job(Launcher.innermost(variables, Stream.empty()).orElseThrow(), variables);
    }

    private static Variables variables(String assignments) {
        Map<String, String> values = new HashMap<>();
        for (String assignment : assignments.strip().split(" +")) {
            values.put(assignment.split("=", 2)[0], assignment.split("=", 2)[1]);
        }
        return new Variables(values);
    }
}
