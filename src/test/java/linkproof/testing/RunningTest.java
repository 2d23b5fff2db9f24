package linkproof.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RunningTest {
    @AutoClose
    private final Shell shell = new Shell("this-machine", Shell.USUAL_COMMAND_PATIENCE);

    private Running start(String script) {
        return shell.start(List.of("run_here"), Map.of("GREETING", "it's a\nb"), List.of("sh", "-c", script));
    }

    @Test
    void outcomeKeepsStatusAndBothStreamsApart() {
        assertThat(start("echo \"$GREETING\"; echo oops >&2; exit 3").await())
                .isEqualTo(new Outcome(3, "it's a\nb\n", "oops\n"));
    }

    @Test
    void interruptIsNotIgnored() {
        Running sleeper = start("echo ready; exec sleep 600");
        sleeper.awaitUntil("it was ready", () -> !sleeper.out().isEmpty());
        sleeper.signal("INT");
        assertThat(sleeper.await().status()).isEqualTo(130);
    }

    @Test
    void anOrphanIsListedUntilItIsKilled() {
        Running parent = start("sleep 600 & wait");
        parent.awaitUntil("it had a child", () -> parent.children().size() == 1);
        long child = parent.children().getFirst();
        parent.signal("KILL");
        assertThat(parent.await().status()).isEqualTo(137);
        assertThat(parent.processes()).singleElement().asString().startsWith(child + " ");
        parent.close();
        assertThat(parent.processes()).isEmpty();
    }

    @Test
    void waitingForLinesThatNeverComeFailsWhenTheCommandEnds() {
        Running writer = start("echo one >record; printf torn >>record");
        Path record = shell.scratch().resolve("record");
        writer.awaitLines(record, 1);
        assertThatThrownBy(() -> writer.awaitLines(record, 2)).hasMessageContaining("Ended before");
    }

    @Test
    void aFailingScriptStopsThereAndThrowsWithItsOutput() {
        assertThatThrownBy(() -> shell.run("echo before; false; echo after")).hasMessageEndingWith("status 1: before");
    }
}
