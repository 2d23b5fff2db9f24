package linkproof.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import linkproof.testing.InGuest;
import linkproof.testing.Outcome;
import linkproof.testing.Running;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code make dist} built, unpacked far from the checkout; and a build from a fresh clone. */
@Tag("system")
class ArchiveTest {
    private static final Path CHECKOUT = Path.of("").toAbsolutePath();

    @TempDir
    static Path shared;

    private static Path home;
    private static String hideTheBuild;

    @BeforeAll
    static void unpack() throws IOException, InterruptedException {
        home = Files.createDirectory(shared.resolve("shared tools"));
        run("tar -xf target/dist/linkproof-*.tar.gz --strip-components=1 -C '" + home + "'");
        Files.createSymbolicLink(shared.resolve("link"), home.resolve("bin/linkproof"));
        String jdk = run("scripts/provide jdk");
        String cache = Path.of(run("scripts/provide ucx=pinned")).getParent().toString();
        hideTheBuild = "for folder in '" + jdk + "' '" + cache + "' '" + CHECKOUT + "/target'; do "
                + "mount -t tmpfs tmpfs \"$folder\"; done";
    }

    @Test
    void itRunsThroughALinkFromAReadOnlyFolderWithNoJavaAndNoExecutableTemporaryFolder() {
        try (var fabric = TestFabric.emulated(3, 2)) {
            fabric.shell(hideTheBuild);
            fabric.shell("""
                    mkdir path
                    ln -s $(command -v dirname readlink) path
                    mount --bind -o ro %1$s %1$s
                    mount --rbind /tmp /tmp
                    mount -o remount,bind,noexec /tmp
                    """.formatted(shared));
            Map<String, String> environment = Map.of(
                    "PATH", fabric.scratch() + "/path",
                    "JAVA_HOME", "/nonexistent",
                    "JAVA_TOOL_OPTIONS", "-XX:+UseG1GC",
                    "LINKPROOF_TOKEN", "secret");
            Outcome outcome = nicp2p(fabric, shared.resolve("link"), environment);
            Nicp2p.assertAllPairsPassed(outcome);
            assertThat(outcome.err()).startsWith("Notes").endsWith("Verdict: PASS (speed not judged)\n");
        }
    }

    @Test
    @InGuest
    @Tag("long")
    void itAndABuildFromACloneRunOnTcpAndOnVerbs() throws IOException, InterruptedException {
        Path clone = shared.resolve("clone");
        run("git clone --quiet 'file://" + CHECKOUT + "' " + clone + " && make -C " + clone + " build");
        Path built = clone.resolve("target/linkproof/bin/linkproof");
        Map<String, String> token = Map.of("LINKPROOF_TOKEN", "secret");
        try (var fabric = TestFabric.emulated(3, 2)) {
            Nicp2p.assertAllPairsPassed(nicp2p(fabric, built, token));
        }
        try (var guest = TestFabric.softRoce(2, 1)) {
            guest.shell("compile_less " + built.resolveSibling("jvm.options"));
            guest.shell("compile_less '" + home.resolve("bin/jvm.options") + "'");
            assertRanOnVerbs(nicp2p(guest, built, token));
            guest.shell(hideTheBuild + "; rm -r /etc/libibverbs.d");
            assertRanOnVerbs(nicp2p(guest, shared.resolve("link"), token));
        }
    }

    @Test
    void itsClassArchiveSurvivesTheMoveAndItNamesItsOwnUcx() throws IOException, InterruptedException {
        assertThat(run("LINKPROOF_JAVA_OPTIONS=-Xshare:on " + shared + "/link --version"))
                .contains("UCX 1.22.0 (" + home.toRealPath() + "/ucx/lib/libucp.so");
    }

    @Test
    void itsUcxHoldsNoPathOfTheMachineThatBuiltIt() throws IOException, InterruptedException {
        assertThat(run("! grep -rlF \"$(scripts/provide ucx=pinned)\" '" + home + "/ucx'"))
                .isEmpty();
    }

    @Test
    void itHoldsTheLicencesOfWhatItShips() {
        for (String part : List.of("ucx", "jucx", "rdma-core", "libnl", "openjdk/java.base")) {
            assertThat(home.resolve("licences").resolve(part)).isNotEmptyDirectory();
        }
    }

    @Test
    void itsManPageAndCompletionKnowTheOptionsAndPresets() throws IOException, InterruptedException {
        assertThat(home.resolve("share/man/man1/linkproof.1"))
                .content()
                .contains("\\-\\-hostfile FILE", ".SS linkproof report");
        String complete = "source '" + home + "/share/bash-completion/completions/linkproof'; COMP_CWORD=1; "
                + "COMP_WORDS=(linkproof %1$s); COMP_LINE='linkproof %1$s'; _complete_linkproof_presets 2>/dev/null; echo ${COMPREPLY[*]}";
        assertThat(run(complete.formatted("--hostf"))).isEqualTo("--hostfile");
        assertThat(run(complete.formatted("nic"))).contains("nicp2p", "nics");
    }

    private static void assertRanOnVerbs(Outcome outcome) {
        assertThat(outcome.status()).as("%s", outcome).isZero();
        assertThat(Nicp2p.passedPairs(outcome)).hasSize(2);
        assertThat(outcome.json().get("results").findValuesAsText("transport")).containsOnly("rdma");
    }

    private static Outcome nicp2p(TestFabric fabric, Path linkproof, Map<String, String> environment) {
        String coordinator = fabric.managementAddress(0) + ":" + fabric.freshPort();
        List<Running> ranks = new ArrayList<>();
        for (int node = 0; node < fabric.nodes(); node++) {
            List<String> command = new ArrayList<>(List.of(linkproof.toString(), "nicp2p"));
            command.addAll(Nicp2p.OPTIONS);
            command.addAll(
                    Nicp2p.words("--rank " + node + " --ranks " + fabric.nodes() + " --coordinator " + coordinator
                            + " --transport " + fabric.transport() + " --nics " + String.join(",", fabric.nics(node))
                            + " --join-timeout 4m --heartbeat-timeout 1m --stall-timeout 30s"));
            ranks.add(fabric.start(node, environment, command));
        }
        return ranks.getFirst().await();
    }

    private static String run(String script) throws IOException, InterruptedException {
        Process process = new ProcessBuilder("bash", "-c", script)
                .redirectErrorStream(true)
                .start();
        String output = process.inputReader().readAllAsString().strip();
        assertThat(process.waitFor()).as("%s%n%s", script, output).isZero();
        return output;
    }
}
