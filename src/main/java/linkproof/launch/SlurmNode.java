package linkproof.launch;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A Slurm node, whose name need not be a host name. */
final class SlurmNode {
    private static final Pattern NODE_ADDRESS = Pattern.compile("NodeAddr=(\\S+)");
    private static final int SCONTROL_SECONDS = 10;

    private SlurmNode() {}

    /** The name itself if it leads to another machine, which spares the controller a question from every rank. */
    static String address(String name) {
        InetSocketAddress resolved = new InetSocketAddress(name, 0);
        if (!resolved.isUnresolved() && !resolved.getAddress().isLoopbackAddress()) {
            return name;
        }
        try {
            Process scontrol = new ProcessBuilder("scontrol", "show", "node", "--", name)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            if (!scontrol.waitFor(SCONTROL_SECONDS, TimeUnit.SECONDS)) {
                scontrol.destroyForcibly();
                return name;
            }
            return NODE_ADDRESS
                    .matcher(new String(scontrol.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .results()
                    .map(found -> found.group(1))
                    .findFirst()
                    .orElse(name);
        } catch (IOException | InterruptedException e) {
            return name;
        }
    }
}
