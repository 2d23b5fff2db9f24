package linkproof.fabric;

import java.util.List;

/**
 * Which of a node's NICs a run uses.
 *
 * @param include names or globs in rail order; empty for all of them
 * @param exclude names or globs
 * @param gidIndex the GID that RDMA uses, or -1 for UCX's choice
 */
public record NicChoice(Transport transport, List<String> include, List<String> exclude, int gidIndex) {}
