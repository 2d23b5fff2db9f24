package linkproof.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import linkproof.Json;
import linkproof.result.Attempt;
import linkproof.result.Result;
import linkproof.result.ResultTable;
import linkproof.result.Status;
import linkproof.result.TransferOutcome.Delivered;
import linkproof.testing.AnyValue;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** Rows are packed, written and read by hand, so these fail if a component is added and one of them is not told. */
class ResultTableTest {
    @Property(seed = "8", tries = 200)
    void itHoldsWhatAMapOfRowsWould(
            @ForAll long seed, @ForAll @Size(max = 60) List<@IntRange(max = 19) Integer> picks) {
        var any = new AnyValue(seed);
        List<Result> rows = Stream.generate(() -> row(any)).limit(20).toList();
        var table = new ResultTable();
        Map<Result.Key, Result> expected = new LinkedHashMap<>();
        for (int pick : picks) {
            Result row = expected.getOrDefault(rows.get(pick).key(), rows.get(pick));
            Result put = expected.containsKey(row.key()) ? row.retested(any.of(Attempt.class)) : row;
            table.put(put);
            expected.put(put.key(), put);
        }

        assertThat(table.all()).containsExactlyElementsOf(expected.values());
        for (Result row : rows) {
            assertThat(table.find(row.key())).isEqualTo(Optional.ofNullable(expected.get(row.key())));
            assertThat(table.of(row.stage(), row.messageBytes()))
                    .isEqualTo(expected.values().stream()
                            .filter(other ->
                                    other.stage().equals(row.stage()) && other.messageBytes() == row.messageBytes())
                            .toList());
        }
    }

    @Property(seed = "8", tries = 300)
    void anyRowReadsBackFromItsJson(@ForAll long seed) throws IOException {
        Result row = row(new AnyValue(seed));

        assertThat(new ResultReading(Json.MAPPER).row(Json.MAPPER.readTree(Json.MAPPER.writeValueAsString(row))))
                .isEqualTo(row);
    }

    private static Result row(AnyValue any) {
        Result row = any.of(Result.class);
        return row.withHistory(
                row.history().stream().map(ResultTableTest::withFittingStatus).toList());
    }

    private static Attempt withFittingStatus(Attempt attempt) {
        boolean passable = attempt.status() == Status.OK || attempt.status() == Status.SLOW;
        boolean delivered = attempt.outcome() instanceof Delivered;
        return passable == delivered
                ? attempt
                : attempt.judged(delivered ? Status.OK : Status.WRONG_PATH, attempt.detail());
    }
}
