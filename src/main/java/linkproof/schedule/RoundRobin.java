package linkproof.schedule;

/**
 * The circle method: rounds of meetings in which each player meets every other once. The last player keeps its seat at
 * table 0 while the rest move round. An odd count is padded with a dummy in that seat, so its opponent sits out.
 */
record RoundRobin(int players) {
    record Meeting(int lower, int higher) {}

    int rounds() {
        return players < 2 ? 0 : movingSeats();
    }

    int meetingsPerRound() {
        return players / 2;
    }

    long meetings() {
        return (long) rounds() * meetingsPerRound();
    }

    /** The meeting at an index below {@link #meetings}, counting round by round. */
    Meeting meeting(long index) {
        return meeting((int) (index / meetingsPerRound()), (int) (index % meetingsPerRound()));
    }

    Meeting meeting(int round, int position) {
        int table = position + dummies();
        int one = Math.floorMod(round - table, movingSeats());
        int other = table == 0 ? movingSeats() : (round + table) % movingSeats();
        return new Meeting(Math.min(one, other), Math.max(one, other));
    }

    private int dummies() {
        return players % 2;
    }

    private int movingSeats() {
        return players + dummies() - 1;
    }
}
