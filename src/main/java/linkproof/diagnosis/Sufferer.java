package linkproof.diagnosis;

import java.util.List;
import linkproof.fabric.End;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.result.Result;
import org.jspecify.annotations.Nullable;

/** What an episode of trouble happened to. */
sealed interface Sufferer {
    record Everything() implements Sufferer {}

    record OneNode(int rank, String host) implements Sufferer {
        static OneNode of(End end) {
            return new OneNode(end.rank(), end.host());
        }
    }

    record OneNic(End end) implements Sufferer {}

    record OnePair(End one, End other) implements Sufferer {
        static OnePair of(Result row) {
            return row.src().toString().compareTo(row.dst().toString()) <= 0
                    ? new OnePair(row.src(), row.dst())
                    : new OnePair(row.dst(), row.src());
        }
    }

    /** All that a row tries. */
    static List<Sufferer> all(Result row) {
        return List.of(
                new Everything(),
                OneNode.of(row.src()),
                OneNode.of(row.dst()),
                new OneNic(row.src()),
                new OneNic(row.dst()),
                OnePair.of(row));
    }

    default FindingDraft draft(String cause) {
        return switch (this) {
            case Everything() -> Finding.of(Kind.FABRIC, cause);
            case OneNode(int rank, String host) -> Finding.of(Kind.NODE, cause).node(rank, host);
            case OneNic(End end) -> Finding.of(Kind.NIC, cause).nic(end);
            case OnePair(End one, End other) -> Finding.of(Kind.PAIR, cause).pair(one, other);
        };
    }

    default String name() {
        return switch (this) {
            case Everything() -> "The whole fabric";
            case OneNode(int _, String host) -> host;
            case OneNic(End end) -> end.toString();
            case OnePair(End one, End other) -> "The pair of " + one + " and " + other;
        };
    }

    /** Whether a finding is about this, about a part of it or about what it is part of, on one or two hosts. */
    default boolean isNamedBy(Finding finding) {
        return (finding.rank() != null && isOn(finding.rank(), finding.nic()))
                || finding.suspects().stream().anyMatch(suspect -> isOn(suspect.rank(), suspect.nic()))
                || (this instanceof OnePair(End one, End other)
                        && finding.src() != null
                        && finding.dst() != null
                        && List.of(one, other).containsAll(List.of(finding.src(), finding.dst())));
    }

    private boolean isOn(int rank, @Nullable String nic) {
        return switch (this) {
            case Everything() -> false;
            case OneNode node -> node.rank() == rank;
            case OneNic(End end) -> isOn(end, rank, nic);
            case OnePair(End one, End other) -> isOn(one, rank, nic) || isOn(other, rank, nic);
        };
    }

    private static boolean isOn(End end, int rank, @Nullable String nic) {
        return end.rank() == rank && (nic == null || nic.equals(end.nic()));
    }
}
