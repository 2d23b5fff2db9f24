package linkproof.schedule;

import java.util.Objects;

/** The beginning of a schedule, in whole rounds. */
public record FirstRounds(Schedule whole, int rounds) implements Schedule {
    @Override
    public long stepCount() {
        return whole.stepCount() / whole.rounds() * rounds;
    }

    @Override
    public long transferCount() {
        return whole.transferCount() / whole.rounds() * rounds;
    }

    @Override
    public int mostFlowsPerNic() {
        return whole.mostFlowsPerNic();
    }

    @Override
    public Step step(long index) {
        return whole.step(Objects.checkIndex(index, stepCount()));
    }
}
