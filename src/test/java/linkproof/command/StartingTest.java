package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What bin/linkproof makes of the limits and the locale that it is started in. */
class StartingTest {
    private static final String RUN = "linkproof nicp2p --local 2 --duration 5ms";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ulimit -v 500000",
                "ulimit -v 1400000",
                "mkdir gone && cd gone && rmdir ../gone",
                "export LINKPROOF_JAVA_OPTIONS=-Xno-such-option"
            })
    void aJvmThatCannotStartIsARefusalAndNoFailureOfTheFabric(String obstacle) {
        Outcome outcome = inShell(obstacle + " && " + RUN);

        assertThat(outcome.status()).as("%s", outcome).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("Java cannot start here");
    }

    @Test
    void aRunUnderCronsLocaleAndALimitOnMemoryTakesNamesThatAreNotAscii() {
        Outcome outcome = inShell("""
                name=$(printf 'h\\303\\251') && mkdir "$name" && cd "$name" && export LC_ALL=C HOME="$PWD" &&
                ulimit -v 4000000 && %s --record "$name.jsonl" --history "$name.db" >/dev/null && ls && rm -r "$PWD"
                """.formatted(RUN));

        assertThat(outcome.status()).as("%s", outcome).isZero();
        assertThat(outcome.out().lines()).containsExactly("h\u00e9.db", "h\u00e9.jsonl");
    }

    @Test
    void anUnrelatedInterfaceMayHaveANameThatIsNotAscii() {
        try (var fabric = TestFabric.emulated(2, 1)) {
            fabric.shell("for node in 0 1; do on $node ip link add \"$(printf 'r\\303\\251seau')\" type bridge; done");
            Outcome outcome = fabric.ranks("nicp2p", "--duration", "5ms", "--tolerance", "off")
                    .environment(Map.of("LC_ALL", "C"))
                    .startAll()
                    .await();

            assertThat(outcome.status()).as("%s", outcome).isZero();
        }
    }

    /** A test machine may have no Turkish locale, so this looks at what UCX would be given. */
    @Test
    void ucxNeverSeesATurkishLocale() {
        Outcome outcome = inShell("""
                mkdir -p bin java/bin && cp "$COMMAND" bin && printf '#!/bin/sh\\nexec env' >java/bin/java &&
                chmod +x java/bin/java && LANG=tr_TR.UTF-8 LC_ALL=tr_TR.UTF-8 LC_NUMERIC=tr_TR.UTF-8 bin/linkproof
                """);

        assertThat(outcome.out().lines().filter(line -> line.matches("(LANG|LC_\\w+)=.*")))
                .containsExactlyInAnyOrder("LANG=C", "LC_CTYPE=C.UTF-8");
    }

    private Outcome inShell(String script) {
        return Linkproof.inShell(Map.of("FOLDER", folder.toString()), "cd \"$FOLDER\" && " + script);
    }
}
