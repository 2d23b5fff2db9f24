package linkproof.schedule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Some repaired nodes, and the others that they are checked against. Those meet each other too, so that a repaired node
 * is never its own reference.
 */
public record Recheck(List<Integer> repaired, List<Integer> references) {
    private static final int PARTNERS = 3;

    /** Draws as many references as there are repaired nodes, so that all can be checked at once, and at least three. */
    public static Recheck draw(List<Integer> repaired, List<Integer> others, long seed) {
        List<Integer> shuffled = new ArrayList<>(others);
        Collections.shuffle(shuffled, new Random(seed));
        return new Recheck(
                repaired,
                shuffled.stream().limit(Math.max(PARTNERS, repaired.size())).toList());
    }

    public List<Integer> ranks() {
        return Stream.concat(repaired.stream(), references.stream()).sorted().toList();
    }

    /** Each NIC pair once, from the repaired node where it has one. */
    public List<Transfer> transfers(int nics, Pairs pairs) {
        List<Transfer> transfers = new ArrayList<>();
        int count = references.size();
        for (int shift = 0; shift < Math.min(PARTNERS, count); shift++) {
            for (int i = 0; i < repaired.size(); i++) {
                transfers.addAll(pairs.between(repaired.get(i), references.get((i + shift) % count), nics));
            }
        }
        for (int i = 0; i < (count > 2 ? count : count - 1); i++) {
            transfers.addAll(pairs.between(references.get(i), references.get((i + 1) % count), nics));
        }
        return transfers;
    }
}
