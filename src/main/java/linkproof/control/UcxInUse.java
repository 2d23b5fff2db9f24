package linkproof.control;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import linkproof.Installation;
import linkproof.Refusal;

/** The UCX that an engine on this node would load. A child finds out by loading it, since this process never does. */
public final class UcxInUse {
    private static final String MAIN_CLASS = "linkproof.engine.VersionMain";
    private static final int DEADLINE_SECONDS = 60;

    private UcxInUse() {}

    /** Its version and file, or why there is none. */
    public static String describe() {
        try {
            ProcessBuilder builder = new ProcessBuilder(Installation.java(MAIN_CLASS, List.of()))
                    .redirectError(ProcessBuilder.Redirect.DISCARD);
            builder.environment().putAll(UcxEnvironment.loading(System.getenv()));
            builder.environment()
                    .putAll(Map.of("UCX_LOG_FILE", "stderr", "UCX_ERROR_SIGNALS", "", "UCX_MEM_EVENTS", "no"));
            Process child = builder.start();
            if (!child.waitFor(DEADLINE_SECONDS, TimeUnit.SECONDS)) {
                child.destroyForcibly();
                return "No UCX: it did not load within " + DEADLINE_SECONDS + " s.";
            }
            String said = child.inputReader().readAllAsString().strip();
            return child.exitValue() == 0 ? said : "No UCX: loading it ended in status " + child.exitValue() + ".";
        } catch (IOException | InterruptedException | Refusal e) {
            return "No UCX: " + e.getMessage();
        }
    }
}
