package linkproof.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Prometheus's own checker, unpacked into the user's cache on first use. Tag its tests "system". */
public final class Promtool {
    private Promtool() {}

    /** The outcome has both of its streams as standard output. */
    public static Outcome run(String input, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.addFirst(Linkproof.script("src/test/fabric/provide", "promtool") + "/promtool");
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), out, "");
    }
}
