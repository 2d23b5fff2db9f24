package linkproof.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Each structure against the plain collection that it stands in for. */
class ViewsTest {
    private record Item(int key, int tie, int serial) {}

    @Property(seed = "8", tries = 25)
    void anOrderIsAStableSort(@ForAll @IntRange(max = 20_000) int size, @ForAll long seed, @ForAll boolean reversed) {
        var random = new Random(seed);
        List<Item> items = IntStream.range(0, size)
                .mapToObj(serial -> new Item(random.nextInt(-20, 20), random.nextInt(3), serial))
                .toList();
        var order = new Order<>(Item::key, Comparator.comparingInt(Item::tie));
        var plain = Comparator.comparingInt(Item::key).thenComparingInt(Item::tie);
        List<Item> expected =
                items.stream().sorted(reversed ? plain.reversed() : plain).toList();
        int count = random.nextInt(size + 2);

        assertThat((reversed ? order.reversed() : order).sorted(items)).isEqualTo(expected);
        assertThat((reversed ? order.reversed() : order).first(items, count))
                .isEqualTo(expected.subList(0, Math.min(count, size)));
    }

    @Property(seed = "8", tries = 200)
    void aSelectionHoldsWhatAFilterWould(@ForAll List<Integer> all, @ForAll @IntRange(min = 1, max = 3) int divisor) {
        assertThat(Views.where(all, number -> number % divisor == 0))
                .isEqualTo(all.stream().filter(number -> number % divisor == 0).toList());
    }
}
