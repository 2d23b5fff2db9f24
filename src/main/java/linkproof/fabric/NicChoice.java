package linkproof.fabric;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of a node's NICs a run uses.
 *
 * @param include names or globs in rail order; empty for all of them
 * @param exclude names or globs
 * @param gidIndex the GID that RDMA uses, or -1 for UCX's choice
 * @param filter a regular expression for the whole name of a device
 * @param port the one port of each RDMA device to use
 */
public record NicChoice(
        Transport transport,
        List<String> include,
        List<String> exclude,
        int gidIndex,
        @Nullable String filter,
        @Nullable Integer port) {
    public NicChoice(Transport transport, List<String> include, List<String> exclude, int gidIndex) {
        this(transport, include, exclude, gidIndex, null, null);
    }

    public NicChoice including(List<String> names) {
        return new NicChoice(transport, names, exclude, gidIndex, filter, port);
    }

    boolean names(String device) {
        return include.stream().anyMatch(name -> new NicPattern(name).matches(device));
    }

    /** Whether the exclusions, the filter or the port rule out a device such as {@code mlx5_0:1}. */
    boolean excludes(String device) {
        String card = device.replaceFirst(":\\d+$", "");
        return (filter != null && !card.matches(filter))
                || (port != null && !card.equals(device) && !device.endsWith(":" + port))
                || exclude.stream().anyMatch(name -> new NicPattern(name).matches(device));
    }
}
