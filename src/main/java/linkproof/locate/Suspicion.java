package linkproof.locate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import linkproof.judge.Vote;
import linkproof.locate.Fault.Accused;
import linkproof.route.Layout;

/**
 * How well a fault of one part that comes and goes explains the votes over it. In each step the part is in a bad spell or
 * not. If it is, nearly all its transfers are bad; if not, they are as often bad as those that do not cross it.
 */
public final class Suspicion {
    /** The shares of its steps that a fault might spoil. The likeliest is taken. */
    private static final double[] SHARES = {0.05, 0.15, 0.3, 0.6, 0.9};

    private static final double BAD_IN_A_SPELL = 0.9;
    /** One pause of a host spoils all its transfers of a step, and often of the next. So those weigh no more than this. */
    private static final double MOST_FOR_A_STEP = Math.log(200);

    private static final double MOST_FOR_THE_NEXT = Math.log(15);
    /** A spell of more steps than this counts as several. */
    private static final int STEPS_OF_A_SPELL = 5;
    /** Until others have voted, noise is taken to spoil one transfer in 200. */
    private static final double PRIOR_BAD = 0.5;

    private static final double PRIOR_ALL = 100;
    /** Where more of the others are bad in a crowd, flows collide, and such votes say nothing. */
    private static final double MOST_NOISE_IN_CROWDS = 0.1;

    /** With fewer, it is still being watched with any partners. */
    private static final int LEAST_BAD_OF_A_WAY = 3;

    /** In logarithms of the odds. Under a part that is evenly bad, a link passes it once in some 10,000 times. */
    private static final double LOPSIDED = 7;

    private static final int LEAST_BAD_IF_LOPSIDED = 6;

    private final Accused accused;
    private final boolean confirmed;
    private final List<Vote> votes;
    private final List<Vote> explained = new ArrayList<>();
    private final double[] fits = new double[SHARES.length];
    private final double[] odds = new double[SHARES.length];
    private final double noiseAlone;
    private final double noiseInCrowds;
    private int badStepsInARow;
    private int badStepsAloneInARow;
    private int spells;
    private int badStepsByItself;
    private double logOddsOfALongSpell;
    private int badSteps;
    private int steps;
    private int cleanStepsWatched;

    /** @param all the votes over it, of which others have {@code taken} some */
    Suspicion(Accused accused, List<Vote> all, Set<Vote> taken, VoteTable table, Layout layout) {
        this.accused = accused;
        VoteTable.VoteCount alone = new VoteTable.VoteCount();
        VoteTable.VoteCount inCrowds = new VoteTable.VoteCount();
        all.forEach(vote -> (vote.crowded() ? inCrowds : alone).add(vote));
        noiseAlone = noise(alone, table.among(false));
        noiseInCrowds = noise(inCrowds, table.among(true));
        votes = new ArrayList<>(all);
        votes.removeIf(vote ->
                (!taken.isEmpty() && taken.contains(vote)) || (vote.crowded() && noiseInCrowds > MOST_NOISE_IN_CROWDS));
        NextDoor nextDoor = new NextDoor(layout, accused.part());
        List<Vote> bad =
                accused.part().isOnOneNode() ? votes.stream().filter(Vote::bad).toList() : List.of();
        confirmed = nextDoor.confirms(bad);
        if (!confirmed && bad.size() >= LEAST_BAD_OF_A_WAY) {
            dropTheLatestGoodVotes(nextDoor);
        }
        for (int from = 0, to = 0; from < votes.size(); from = to) {
            while (to < votes.size() && votes.get(to).step() == votes.get(from).step()) {
                to++;
            }
            weigh(votes.subList(from, to), table.inStep(votes.get(from).step()));
        }
    }

    /** Once accused it is tried only next door, where a good transfer speaks for it but not for the way to it. */
    private void dropTheLatestGoodVotes(NextDoor nextDoor) {
        int latest = (int) votes.reversed().stream()
                .takeWhile(vote -> vote.watched() && nextDoor.has(vote.row().transfer()))
                .count();
        votes.subList(votes.size() - latest, votes.size()).removeIf(vote -> !vote.bad());
    }

    private static double noise(VoteTable.VoteCount own, VoteTable.VoteCount all) {
        return (all.bad - own.bad + PRIOR_BAD) / (all.all - own.all + PRIOR_ALL);
    }

    private void weigh(List<Vote> step, VoteTable.VoteCount ofAll) {
        List<Vote> bad = new ArrayList<>(step);
        bad.removeIf(vote -> !vote.bad());
        double besideIt = (ofAll.bad - bad.size()) / (ofAll.all - step.size() + 2.0);
        double inASpell = 0;
        for (Vote vote : step) {
            double noise = Math.min(BAD_IN_A_SPELL, Math.max(besideIt, vote.crowded() ? noiseInCrowds : noiseAlone));
            inASpell += Math.log(vote.bad() ? BAD_IN_A_SPELL / noise : (1 - BAD_IN_A_SPELL) / (1 - noise));
        }
        double most = badStepsInARow > 0 ? MOST_FOR_THE_NEXT : MOST_FOR_A_STEP;
        for (int share = 0; share < SHARES.length; share++) {
            double fit = mixed(SHARES[share], inASpell);
            fits[share] += fit;
            odds[share] += inASpell > most ? mixed(SHARES[share], most) : fit;
        }
        steps++;
        if (inASpell > 0 && 2 * bad.size() >= step.size()) {
            extendSpell(bad, ofAll);
        } else {
            badStepsInARow = 0;
            badStepsAloneInARow = 0;
            badStepsByItself = 0;
            cleanStepsWatched += step.getFirst().watched() ? 1 : 0;
        }
    }

    private void extendSpell(List<Vote> bad, VoteTable.VoteCount ofAll) {
        explained.addAll(bad);
        badSteps++;
        badStepsInARow++;
        cleanStepsWatched = 0;
        boolean alone = bad.stream().anyMatch(vote -> !vote.crowded());
        spells += alone && badStepsAloneInARow++ % STEPS_OF_A_SPELL == 0 ? 1 : 0;
        // A collision slows two flows.
        badStepsByItself += alone || ofAll.bad == bad.size() ? 1 : 0;
        if (badStepsByItself >= STEPS_OF_A_SPELL) {
            logOddsOfALongSpell = Math.max(logOddsOfALongSpell, logOdds());
        }
    }

    /** The logarithm of {@code 1 - share + share * e^inASpell}, which may be far beyond a double. */
    private static double mixed(double share, double inASpell) {
        return inASpell > 0
                ? inASpell + Math.log(share + (1 - share) * Math.exp(-inASpell))
                : Math.log(1 - share + share * Math.exp(inASpell));
    }

    public Accused accused() {
        return accused;
    }

    /** For choosing among parts: the logarithm of how much likelier its fault makes the votes, less the part's size. */
    double fit() {
        return Arrays.stream(fits).max().orElseThrow() - Math.abs(accused.part().size());
    }

    /** For telling a fault from noise: the same, where no one spell can decide. */
    double logOdds() {
        return Arrays.stream(odds).max().orElseThrow();
    }

    public List<Vote> votes() {
        return votes;
    }

    /** The bad votes of its spells. */
    public List<Vote> bad() {
        return explained;
    }

    /** Only those in which it had its links to itself. */
    public int spells() {
        return spells;
    }

    public double share() {
        return (double) explained.size() / Math.max(1, votes.size());
    }

    int steps() {
        return steps;
    }

    int cleanStepsWatched() {
        return cleanStepsWatched;
    }

    /** Whether it has been bad again since its first step. */
    public boolean hasRecurred() {
        return badSteps > 1;
    }

    /** The odds as they stood after a spell that outlasted any host's pause, which good steps since do not undo; or 0. */
    double logOddsOfALongSpell() {
        return logOddsOfALongSpell;
    }

    /** Whether most of its bad votes are over one NIC or cable, and it is far better without that. The rest are then noise. */
    boolean isLopsided(Layout layout) {
        if (explained.size() < LEAST_BAD_IF_LOPSIDED) {
            return false;
        }
        VoteTable.VoteCount all = new VoteTable.VoteCount();
        Map<Integer, VoteTable.VoteCount> byLinkBothWays = new HashMap<>();
        for (Vote vote : votes) {
            for (int link : layout.path(vote.row().transfer())) {
                byLinkBothWays
                        .computeIfAbsent(link / 2, _ -> new VoteTable.VoteCount())
                        .add(vote);
            }
            all.add(vote);
        }
        return byLinkBothWays.values().stream()
                .anyMatch(over -> 2 * over.bad > all.bad
                        && over.bad * all.all > all.bad * over.all
                        && likelihood(over.bad, over.all)
                                        + likelihood(all.bad - over.bad, all.all - over.all)
                                        - likelihood(all.bad, all.all)
                                > LOPSIDED);
    }

    /** The logarithm, at the likeliest share. */
    private static double likelihood(long bad, long all) {
        return bad == 0 || bad == all
                ? 0
                : bad * Math.log((double) bad / all) + (all - bad) * Math.log(1 - (double) bad / all);
    }

    /** False for a NIC or node that a cable somewhere on its unknown routes would explain as well. */
    public boolean isConfirmed() {
        return confirmed;
    }
}
