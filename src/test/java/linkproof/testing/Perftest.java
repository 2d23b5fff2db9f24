package linkproof.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code ucx_perftest} between two NICs of a test fabric, with {@code settings} added to its environment. */
public record Perftest(TestFabric fabric, Ucx ucx, Map<String, String> settings) {
    private static final int MEDIAN_MICROSECONDS_COLUMN = 1;
    private static final int OVERALL_BANDWIDTH_COLUMN = 5;

    /** Its "MB" is a MiB. */
    private static final int MEGABYTE = 1 << 20;

    /** Runs the client, with arguments such as {@code -t ucp_put_bw -s 1048576 -n 100}, on {@code client}. */
    public double bytesPerSecond(Link client, Link server, String... arguments) {
        return figure(OVERALL_BANDWIDTH_COLUMN, client, server, arguments) * MEGABYTE;
    }

    /** The median half round trip of a latency test. */
    public double medianNanos(Link client, Link server, String... arguments) {
        return figure(MEDIAN_MICROSECONDS_COLUMN, client, server, arguments) * 1e3;
    }

    /**
     * What operators do without a tool: a shell loop over every directed NIC pair between nodes. It does not sleep for
     * the server, nor go through ssh, so it is as quick as such a loop can be.
     */
    public void loopOverAllPairs(String arguments) {
        var script = new StringBuilder();
        for (Link client : fabric.links()) {
            for (Link server : fabric.links()) {
                if (client.node() != server.node()) {
                    int port = fabric.freshPort();
                    script.append("""
                    %s >/dev/null &
                    until [[ $(on %d ss -Hltn sport = %d) ]]; do :; done
                    %s %s -f %s >/dev/null
                    wait $!
                    """.formatted(
                                    shellCommand(server, port),
                                    server.node(),
                                    port,
                                    shellCommand(client, port),
                                    fabric.managementAddress(server.node()),
                                    arguments));
                }
            }
        }
        fabric.shell(script.toString());
    }

    private String shellCommand(Link link, int port) {
        return Stream.concat(environment(link).entrySet().stream().map(Object::toString), command(port).stream())
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", "on " + link.node() + " env ", ""));
    }

    private double figure(int column, Link client, Link server, String... arguments) {
        int port = fabric.freshPort();
        try (Running serving = start(server, port, List.of())) {
            String listeners = "on " + server.node() + " ss -Hltn sport = " + port;
            serving.awaitUntil("it listened", () -> !fabric.shell(listeners).isEmpty());
            var clientArguments = new ArrayList<>(List.of(fabric.managementAddress(server.node()), "-f", "-v"));
            clientArguments.addAll(List.of(arguments));
            Outcome outcome = start(client, port, clientArguments).await();
            if (outcome.status() != 0) {
                throw new AssertionError(outcome + "--- server\n" + serving);
            }
            String row = outcome.out().strip().lines().toList().getLast();
            return Double.parseDouble(row.split(",")[column]);
        }
    }

    private Running start(Link link, int port, List<String> arguments) {
        return fabric.start(
                link.node(),
                environment(link),
                Stream.concat(command(port).stream(), arguments.stream()).toList());
    }

    private List<String> command(int port) {
        return List.of(ucx.prefix().resolve("bin/ucx_perftest").toString(), "-p", "" + port);
    }

    private Map<String, String> environment(Link link) {
        var environment = new HashMap<>(ucx.environmentOn(fabric));
        Path prefix = Path.of(environment.get("LINKPROOF_UCX"));
        environment.put("LD_LIBRARY_PATH", prefix.resolve("lib").toString());
        environment.put("UCX_LOG_FILE", "stderr");
        String nic = fabric.nic(link.node(), link.rail());
        environment.putAll(
                fabric.transport().equals("tcp")
                        ? Map.of("UCX_TLS", "tcp", "UCX_NET_DEVICES", nic, "UCX_TCP_EP_BIND_SRC_ADDR", "y")
                        : Map.of("UCX_TLS", "rc", "UCX_NET_DEVICES", nic + ":1", "UCX_FENCE_MODE", "weak"));
        environment.putAll(settings);
        return environment;
    }
}
