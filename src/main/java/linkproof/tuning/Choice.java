package linkproof.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import linkproof.units.ByteSize;

/**
 * The settings that tuning chooses.
 *
 * @param window the most messages in flight
 * @param flushEvery the most messages of one batch, which are awaited together
 */
public record Choice(int window, int flushEvery, int paths) {
    /** Paths take queue pairs or sockets, a window takes requests and queueing time, and a flush takes a round trip. */
    static final Comparator<Choice> CHEAPEST_FIRST = Comparator.comparingInt(Choice::paths)
            .thenComparingInt(Choice::window)
            .thenComparingInt(choice -> -choice.flushEvery);

    private static final List<Integer> WINDOWS = List.of(2, 8, 32, 128, 512, 2048, 8192);

    /** A smaller window may do on the one idle pair that is measured, and leave a longer path or a busier host waiting. */
    private static final int WINDOWS_TRIED = 3;

    private static final long MOST_BYTES_IN_FLIGHT = 128 << 20;
    private static final List<Integer> MORE_PATHS = List.of(2, 4);

    /** What is worth trying at a size, cheapest first, with whatever the user has set held to that. */
    public static List<Choice> candidates(ByteSize size, Settings fixed) {
        List<Integer> fitting = WINDOWS.stream()
                .filter(window -> window == 2 || window * size.bytes() <= MOST_BYTES_IN_FLIGHT)
                .toList();
        List<Choice> candidates = new ArrayList<>();
        for (int window : fitting.subList(Math.max(0, fitting.size() - WINDOWS_TRIED), fitting.size())) {
            candidates.add(new Choice(window, window / 2, 1));
            candidates.add(new Choice(window, Math.max(1, window / 8), 1));
            MORE_PATHS.forEach(paths -> candidates.add(new Choice(window, window / 2, paths)));
        }
        return candidates.stream()
                .map(choice -> choice.overriddenBy(fixed))
                .distinct()
                .sorted(CHEAPEST_FIRST)
                .toList();
    }

    /** Where only one of the window and the flush interval is set, the other gives way as far as it must. */
    public Choice overriddenBy(Settings settings) {
        Optional<Integer> flush = settings.find(Keys.FLUSH_EVERY);
        int newWindow = settings.find(Keys.WINDOW)
                .orElse(flush.map(every -> Math.clamp(2L * every, window, Keys.WIDEST_WINDOW))
                        .orElse(window));
        return new Choice(
                newWindow,
                flush.orElse((int) Math.max(1, (long) newWindow * flushEvery / window)),
                settings.find(Keys.PATHS).orElse(paths));
    }
}
