package linkproof.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import linkproof.record.HostStatus;
import linkproof.record.HostStatus.Standing;

/** Files of a host per line, for {@code scontrol} and the next job. */
public final class HostLists {
    private HostLists() {}

    /** Rewrites the file even with no host to list, so that no stale list survives. A host counts at its worst. */
    public static void write(List<HostStatus> hosts, Standing standing, Path file) throws IOException {
        Map<String, Standing> worst = new LinkedHashMap<>();
        for (HostStatus host : hosts) {
            worst.merge(host.host(), host.status(), BinaryOperator.maxBy(Comparator.naturalOrder()));
        }
        worst.values().removeIf(other -> other != standing);
        Files.write(file, worst.keySet().stream().map(Printable::of).toList());
    }
}
