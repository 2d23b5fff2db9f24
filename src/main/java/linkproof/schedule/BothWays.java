package linkproof.schedule;

import java.util.function.LongUnaryOperator;

/** A schedule of pairs in which each transfer runs together with its reverse. */
public final class BothWays implements Schedule {
    private final Schedule oneWay;
    private final long stepCount;
    private final long transferCount;
    private final LongUnaryOperator outwardStep;

    private BothWays(Schedule oneWay, long stepCount, long transferCount, LongUnaryOperator outwardStep) {
        this.oneWay = oneWay;
        this.stepCount = stepCount;
        this.transferCount = transferCount;
        this.outwardStep = outwardStep;
    }

    public static BothWays of(Tournament tournament) {
        return new BothWays(
                tournament, tournament.stepCount() / 2, tournament.transferCount(), tournament::outwardStep);
    }

    public static BothWays of(Partners partners) {
        return new BothWays(partners, partners.stepCount() / 2, partners.transferCount(), index -> 2 * index);
    }

    /** The list must hold no transfer's reverse. */
    public static BothWays of(ListedTransfers outward) {
        return new BothWays(outward, outward.stepCount(), 2 * outward.transferCount(), index -> index);
    }

    @Override
    public long stepCount() {
        return stepCount;
    }

    @Override
    public long transferCount() {
        return transferCount;
    }

    @Override
    public int mostFlowsPerNic() {
        return 2;
    }

    @Override
    public int rounds() {
        return oneWay.rounds();
    }

    @Override
    public Step step(long index) {
        return oneWay.step(outwardStep.applyAsLong(index)).bothWays();
    }
}
