package linkproof.launch;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import linkproof.Refusal;

/** Where the control port may be: on any of these hosts, at any of these ports, the likeliest first. */
public record Venue(List<String> hosts, List<Integer> ports) {
    private static final Pattern ADDRESS = Pattern.compile("(?<host>\\[.+]|[^:\\s]+):(?<port>\\d{1,5})");

    // Below the node ports of Kubernetes, and those that Linux hands to outgoing connections.
    private static final int LOWEST_PORT = 20_000;
    private static final int HIGHEST_PORT = 28_999;
    private static final int PORTS_TRIED = 4;

    /** From {@code --coordinator}. */
    public static Venue parse(String coordinator) {
        Matcher address = ADDRESS.matcher(coordinator.strip());
        int port = address.matches() ? Integer.parseInt(address.group("port")) : 0;
        if (port < 1 || port > 65_535) {
            throw new Refusal("--coordinator is '%s'. Give rank 0's HOST:PORT, as in node0:7400 or [fd00::1]:7400."
                    .formatted(coordinator));
        }
        return new Venue(List.of(address.group("host")), List.of(port));
    }

    /** Ports that all ranks of a job work out alike. There are several, since another program may hold one. */
    static Venue ofJob(String host, String jobId) {
        Random draws = new Random(jobId.hashCode());
        return new Venue(
                List.of(host),
                draws.ints(PORTS_TRIED, LOWEST_PORT, HIGHEST_PORT + 1).boxed().toList());
    }

    @Override
    public String toString() {
        return hosts.getFirst() + ":" + ports.getFirst();
    }
}
