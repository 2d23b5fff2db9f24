package linkproof.fabric;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ports that a bonded NIC is made of.
 *
 * @param aggregated whether they carry traffic side by side; otherwise one stands in for another
 */
public record Bond(String name, boolean aggregated, List<Member> members) {
    /** One of its ports. The problem says why it carries nothing, and is null if it is alive. */
    public record Member(
            String name,
            @Nullable Long rateBitsPerSecond,
            @Nullable String problem) {}

    public List<Member> dead() {
        return members.stream().filter(member -> member.problem() != null).toList();
    }

    /** How many members carry traffic at once. */
    public int carrying() {
        return aggregated ? Math.max(1, members.size() - dead().size()) : 1;
    }

    /** What the live members add up to. Those that state no rate count as the one given. */
    @Nullable
    Long rateBitsPerSecond(@Nullable Long ofOneMember) {
        return members.stream()
                .filter(member -> member.problem() == null)
                .flatMap(member -> Stream.ofNullable(
                        member.rateBitsPerSecond() == null ? ofOneMember : member.rateBitsPerSecond()))
                .reduce(aggregated ? Long::sum : Math::min)
                .orElse(ofOneMember);
    }

    /** What it would run at with every member alive, given its present rate. */
    long whole(long rateBitsPerSecond) {
        return aggregated ? rateBitsPerSecond / carrying() * members.size() : rateBitsPerSecond;
    }
}
