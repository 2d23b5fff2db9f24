package linkproof.diagnosis;

import static linkproof.Words.count;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import linkproof.Words;
import linkproof.compact.Order;
import linkproof.fabric.Direction;
import linkproof.fabric.End;
import linkproof.result.Attempt;
import linkproof.result.Attempt.CounterRise;
import linkproof.result.Result;
import linkproof.result.Side;

/** What some rows with one symptom measured, as pieces of a sentence. */
record Observed(Analysis analysis, Symptom symptom, List<Result> rows) {
    /** Follows the name of a part. */
    String singular(Direction direction) {
        String verb = switch (direction) {
            case SEND -> "sends";
            case RECEIVE -> "receives";
            case BOTH -> "sends and receives";
        };
        return switch (symptom) {
            case SLOW -> verb + " at " + typicalSpeed("its");
            case UNREACHABLE -> verb + " nothing";
            case CORRUPT -> verb + " corrupt data";
            case WRONG_PATH -> verb + " by another NIC than the one named";
        };
    }

    /** Follows "transfers". */
    String plural() {
        return switch (symptom) {
            case SLOW -> "run at " + typicalSpeed("their");
            case UNREACHABLE -> "deliver nothing";
            case CORRUPT -> "deliver corrupt data";
            case WRONG_PATH -> "cross another NIC than the one named";
        };
    }

    private String typicalSpeed(String whose) {
        Yardstick yardstick = analysis.yardstick();
        // The bits of positive doubles rise with them.
        Result median = Order.by((Result row) -> Double.doubleToLongBits(yardstick.share(row, row.outcome())))
                .sorted(rows)
                .get(rows.size() / 2);
        return yardstick.comparison(median, median.outcome(), whose);
    }

    /** Sentences on retests, errors and counters, each after a space. */
    String support() {
        return retests() + error() + counters();
    }

    private String retests() {
        long retests = rows.stream()
                .mapToLong(row -> row.history().size() - (row.probe() ? 0 : 1))
                .sum();
        if (!symptom.mayPass()) {
            return "";
        }
        return retests == 0 ? " It was not retested." : " That stands after " + count(retests, "retest") + ".";
    }

    private String error() {
        return rows.stream()
                .filter(_ -> symptom != Symptom.SLOW)
                .map(row -> Symptom.telling(row).detail())
                .filter(Objects::nonNull)
                .findFirst()
                .map(detail -> " The first such row says: " + Words.sentence(detail))
                .orElse("");
    }

    String counters() {
        Map<String, Long> rises = new TreeMap<>();
        for (Result row : rows) {
            for (Attempt attempt : row.history()) {
                for (CounterRise rise : attempt.counters()) {
                    End end = rise.at() == Side.SRC ? row.src() : row.dst();
                    rises.merge(rise.name() + " of " + end, rise.by(), Long::sum);
                }
            }
        }
        List<String> largest = rises.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(rise -> rise.getKey() + " by " + rise.getValue())
                .toList();
        return largest.isEmpty() ? "" : " Counters rose meanwhile: " + Words.firstFew(largest) + ".";
    }
}
