package linkproof.launch;

import static linkproof.launch.Nicp2p.assertAllPairsPassed;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import linkproof.testing.Outcome;
import linkproof.testing.Running;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Ranks that are given a launcher's variables, without the launcher. In those, {@code #} stands for the rank. */
class EnvironmentLaunchTest {
    private static final String SLURM =
            "SLURM_PROCID=# SLURM_NTASKS=3 SLURM_STEP_NODELIST=node[0-2] SLURM_JOB_ID=7 SLURM_STEP_ID=0";

    @AutoClose
    private final TestFabric fabric = TestFabric.emulated(3, 2);

    @Test
    void torchrunsRanksMeetThroughTheirHomeFolder() {
        assertAllPairsPassed(
                await(start("RANK=# WORLD_SIZE=3 LOCAL_WORLD_SIZE=1 MASTER_ADDR=node0 MASTER_PORT=29500")));
    }

    @Test
    @Tag("long")
    void fluxWithoutPmiNeedsOnlyTheCoordinatorsAddress() {
        String flux = "FLUX_TASK_RANK=# FLUX_JOB_SIZE=3 FLUX_JOB_NNODES=3";
        assertThat(start(1, flux).await().err()).contains("--coordinator HOST:PORT");
        assertAllPairsPassed(await(start(flux, "--coordinator", "node0:7400")));
    }

    @Test
    @Tag("long")
    void palsWithoutPmixNeedsOnlyTheCoordinatorsAddress() {
        String pals = "PALS_RANKID=# PALS_APID=a1 PALS_LOCAL_SIZE=1 PMI_RANK=# PMI_SIZE=3";
        assertAllPairsPassed(await(start(pals, "--coordinator", "node0:7400")));
    }

    @Test
    void podsOnTheHostsNetworkFindTheFirstThroughTheExamplesService() throws IOException {
        String example = Files.readString(Path.of("examples/kubernetes-job.yaml"));
        var coordinator = Pattern.compile("--coordinator=([\\w-]+):\\d+")
                .matcher(example)
                .results()
                .findFirst()
                .orElseThrow();
        assertThat(example).contains("kind: Service\nmetadata:\n  name: " + coordinator.group(1) + "\n");
        fabric.shell("echo " + fabric.managementAddress(0) + " " + coordinator.group(1) + " >>/etc/hosts");
        assertAllPairsPassed(
                await(start("JOB_COMPLETION_INDEX=# LINKPROOF_TOKEN=secret", "--ranks=3", coordinator.group())));
    }

    @Test
    void thePodsOfAnIndexedJobFindTheFirstByItsName() {
        fabric.shell("echo 127.0.0.1 localhost >/etc/hosts");
        for (int node = 0; node < 3; node++) {
            String pod = "check-" + node;
            fabric.shell("on " + node + " hostname " + pod + "; echo " + fabric.managementAddress(node) + " " + pod
                    + ".peers.default.svc.cluster.local " + pod + " >>/etc/hosts");
        }
        assertThat(start(1, "JOB_COMPLETION_INDEX=#", "--ranks", "3").await().err())
                .contains("LINKPROOF_TOKEN is not set");
        Outcome outcome = await(start("JOB_COMPLETION_INDEX=# LINKPROOF_TOKEN=secret", "--ranks", "3"));
        assertThat(Nicp2p.passedPairs(outcome)).hasSize(24).contains("check-2 nic1 > check-0 nic0");
    }

    @Test
    void twoStepsOnTheSameNodesDoNotCollide() {
        List<Running> first = start(SLURM);
        List<Running> second = start(SLURM + " SLURM_STEP_ID=1");
        assertAllPairsPassed(await(first));
        assertAllPairsPassed(await(second));
    }

    @Test
    void ranksWithHomeFoldersOfTheirOwnAreAllRefusedAndNoneIsCalledLost() {
        fabric.shell("mkdir home0 home1 home2");
        assertAllAskForTheVariable(start(SLURM + " HOME=home#", "--allow-missing"));
    }

    @Test
    @Tag("timed")
    void ranksWithNeitherAHomeFolderNorAPmixServerAreAllRefusedAndNoneIsCalledLost() {
        assertAllAskForTheVariable(start(
                SLURM + " HOME=/nonexistent PMIX_NAMESPACE=slurm.pmix.7.0", "--allow-missing", "--join-timeout=4s"));
    }

    @Test
    void localRanksIgnoreTheJobAroundThem() {
        Outcome outcome = start(2, SLURM, "--local", "2", "--nics", "lo").await();
        assertThat(Nicp2p.passedPairs(outcome)).hasSize(2);
    }

    @Test
    void strangersAtTheControlPortLeaveTheResultsUnchanged() {
        var ranks = fabric.ranks(("nicp2p " + String.join(" ", Nicp2p.OPTIONS)).split(" "));
        for (int rank = 0; rank < 3; rank++) {
            ranks.arguments(rank, "--coordinator", "node0:7400");
        }
        ranks.start(0);
        Running strangers = fabric.start(2, Map.of(), Nicp2p.script(fabric, "strangers", """
                port=/dev/tcp/node0/7400
                until head -c 4096 /dev/urandom >$port; do sleep 0.1; done 2>/dev/null
                printf '\\x7f\\xff\\xff\\xff{"@type":"Hello"}' >$port
                for _ in {1..200}; do exec {idle}<>$port || exit; done
                echo ready
                while head -c 100 /dev/urandom >$port; do sleep 0.1; done
                """));
        strangers.awaitUntil("200 idle connections", () -> strangers.out().contains("ready"));
        Outcome wrongToken = start(1, "LINKPROOF_TOKEN=wrong", "--rank=1", "--ranks=3", "--coordinator=node0:7400")
                .await();
        assertThat(wrongToken.err()).contains("tokens differ");

        Outcome outcome = ranks.start(1, 2).await();
        assertAllPairsPassed(outcome);
        assertThat(outcome.out() + outcome.err()).doesNotContain("token-of-the-test-fabric");
    }

    private List<Running> start(String variables, String... options) {
        return IntStream.range(0, 3)
                .mapToObj(rank -> start(rank, variables, options))
                .toList();
    }

    private Running start(int rank, String variables, String... options) {
        String launcher = "env " + variables.replace("#", Integer.toString(rank));
        return fabric.start(rank, Map.of("HOME", fabric.scratch().toString()), Nicp2p.under(launcher, options));
    }

    private static void assertAllAskForTheVariable(List<Running> ranks) {
        List<Outcome> outcomes = ranks.stream().map(Running::await).toList();
        assertThat(outcomes).hasSize(3).allSatisfy(outcome -> {
            assertThat(outcome.status()).as("%s", outcome).isEqualTo(2);
            assertThat(outcome.err()).contains("LINKPROOF_TOKEN");
        });
        assertThat(outcomes.getFirst().err()).contains("--mpi=pmi2", "--container-mount-home");
    }

    private static Outcome await(List<Running> ranks) {
        for (Running other : ranks.subList(1, ranks.size())) {
            Outcome outcome = other.await();
            assertThat(outcome.status()).as("%s", outcome).isZero();
        }
        return ranks.getFirst().await();
    }
}
