package linkproof.run;

import java.util.List;
import java.util.Optional;
import linkproof.record.Interval;
import linkproof.record.Result;
import linkproof.record.ResultTable;
import linkproof.record.Timeline;

/** The rows and intervals of a run so far. The observer hears of each change. */
final class Ledger {
    private final ResultTable rows = new ResultTable();
    private final Observer observer;
    private final Timeline timeline = new Timeline();
    private long nextStep;

    Ledger(List<Result> earlier, Observer observer) {
        this.observer = observer;
        for (Result row : earlier) {
            rows.put(row);
            nextStep = Math.max(nextStep, row.outcome().step() + 1);
        }
    }

    long beginStep() {
        return nextStep++;
    }

    Optional<Result> find(Result.Key key) {
        return rows.find(key);
    }

    void put(Result row) {
        rows.put(row);
        observer.result(row);
    }

    void put(Interval interval) {
        timeline.add(interval);
        observer.interval(interval);
    }

    Timeline timeline() {
        return timeline;
    }

    ResultTable rows() {
        return rows;
    }
}
