package linkproof.schedule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Draws rounds in which no two nodes meet twice, and as few as possible meet within a leaf switch.
 *
 * <p>A round is an array of ranks in which seats 0 and 1 meet, then 2 and 3, and so on. An odd count is padded with a
 * rank past the last, and whoever meets that sits out.
 */
final class Matchings {
    static final String NO_LEAF = "";

    private static final int MET_BEFORE = 3;
    private static final int SAME_LEAF = 1;
    private static final int TRIES_TO_LEAVE_A_LEAF = 256;
    private static final int SEATS_TO_SHUFFLE = 512;

    private final List<String> leaves;
    private final Random random;
    private final int seats;
    private final List<int[]> partnerByRound = new ArrayList<>();

    Matchings(List<String> leafByRank, Random random) {
        this.leaves = leafByRank;
        this.random = random;
        this.seats = leafByRank.size() + leafByRank.size() % 2;
    }

    /** Enough rounds to give each node this many partners, or all the others where there are fewer. */
    List<int[]> draw(int partners) {
        int rounds = Math.min(partners + leaves.size() % 2, seats - 1);
        if (seats < 2 * rounds) {
            return bestOfATournament(rounds);
        }
        return IntStream.range(0, rounds).mapToObj(_ -> nextRound()).toList();
    }

    /** Among few nodes a random round may leave no way to finish, whereas the circle method always does. */
    private List<int[]> bestOfATournament(int rounds) {
        int[] ranks = shuffledRanks();
        int circle = seats - 1;
        return IntStream.range(0, circle)
                .mapToObj(round -> IntStream.range(0, seats)
                        .map(seat -> seat == 0
                                ? circle
                                : Math.floorMod(round + (seat % 2 == 0 ? 1 : -1) * (seat / 2), circle))
                        .map(place -> ranks[place])
                        .toArray())
                .sorted(Comparator.comparingInt(this::totalCost))
                .limit(rounds)
                .toList();
    }

    private int[] nextRound() {
        int[] round = tradedRound();
        // Among few nodes, trades between two pairs often leave one within a leaf that another shuffle would not.
        for (int shuffles = 1; shuffles * seats < SEATS_TO_SHUFFLE && totalCost(round) > 0; shuffles++) {
            int[] other = tradedRound();
            round = totalCost(other) < totalCost(round) ? other : round;
        }
        int[] partnerOf = new int[seats];
        for (int seat = 0; seat < seats; seat++) {
            partnerOf[round[seat]] = round[seat ^ 1];
        }
        partnerByRound.add(partnerOf);
        return round;
    }

    private int[] tradedRound() {
        int[] round = shuffledRanks();
        // Twice round, because a trade that ends a repeat may put an earlier pair within a leaf.
        for (int seat = 0; seat < 2 * seats; seat += 2) {
            improve(round, seat % seats);
        }
        return round;
    }

    /** Trades partners with other pairs. While each node has met under half the others, some trade ends a repeat. */
    private void improve(int[] round, int seat) {
        int start = random.nextInt(seats);
        for (int tried = 0;
                tried < seats && cost(round, seat) > (tried < TRIES_TO_LEAVE_A_LEAF ? 0 : SAME_LEAF);
                tried++) {
            int other = (start + tried) % seats;
            int before = cost(round, seat) + cost(round, other);
            boolean otherWasNew = cost(round, other) < MET_BEFORE;
            swap(round, seat, other);
            if (cost(round, seat) + cost(round, other) >= before || (otherWasNew && cost(round, other) >= MET_BEFORE)) {
                swap(round, seat, other);
            }
        }
    }

    private int totalCost(int[] round) {
        return IntStream.range(0, seats).map(seat -> cost(round, seat)).sum();
    }

    private int cost(int[] round, int seat) {
        int one = round[seat];
        int other = round[seat ^ 1];
        for (int[] partnerOf : partnerByRound) {
            if (partnerOf[one] == other) {
                return MET_BEFORE;
            }
        }
        return !leaf(one).equals(NO_LEAF) && leaf(one).equals(leaf(other)) ? SAME_LEAF : 0;
    }

    private String leaf(int rank) {
        return rank < leaves.size() ? leaves.get(rank) : NO_LEAF;
    }

    private int[] shuffledRanks() {
        List<Integer> ranks = new ArrayList<>(IntStream.range(0, seats).boxed().toList());
        Collections.shuffle(ranks, random);
        return ranks.stream().mapToInt(Integer::intValue).toArray();
    }

    private static void swap(int[] round, int one, int other) {
        int held = round[one];
        round[one] = round[other];
        round[other] = held;
    }
}
