package linkproof.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps every CPU from halting, with loops that yield to all other work. A shaped link is driven by a timer, and a
 * virtual CPU that has halted can wake milliseconds late, during which the link really does carry nothing.
 */
final class WakefulCpus implements AutoCloseable {
    private final List<Process> loops = new ArrayList<>();

    WakefulCpus() throws IOException {
        this("--idle");
    }

    /** Loops that compete with all other work instead. */
    static WakefulCpus busy() throws IOException {
        return new WakefulCpus("--other");
    }

    private WakefulCpus(String policy) throws IOException {
        String whileThisLives = "while kill -0 " + ProcessHandle.current().pid() + "; do :; done";
        for (int cpu = 0; cpu < Runtime.getRuntime().availableProcessors(); cpu++) {
            loops.add(new ProcessBuilder("chrt", policy, "0", "sh", "-c", whileThisLives).start());
        }
    }

    @Override
    public void close() {
        loops.forEach(Process::destroyForcibly);
    }
}
