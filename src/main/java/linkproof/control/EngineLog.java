package linkproof.control;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.Nic;
import linkproof.protocol.Message.Opened;

/** What an engine has written to standard error: the log of UCX, and the warnings of libibverbs. Thread-safe. */
final class EngineLog {
    private static final int LINES_KEPT = 200;
    private static final int LINES_QUOTED = 3;
    private static final Duration LONGEST_LAG = Duration.ofSeconds(2);

    /** How UCX begins its complaint about a variable or a line of {@code ucx.conf}. */
    private static final String BAD_SETTING = "Invalid value for";

    private final SequencedSet<String> lines = new LinkedHashSet<>();
    private final CompletableFuture<Void> opened = new CompletableFuture<>();

    /** Reads to the end, and passes each line on. */
    void read(BufferedReader log, Consumer<String> passOn) {
        try (log) {
            for (String line = log.readLine(); line != null; line = log.readLine()) {
                if (line.equals(Opened.END_OF_LOG)) {
                    opened.complete(null);
                    continue;
                }
                passOn.accept(line);
                // The frames of a stack trace would push out its first line, which says the most.
                if (!line.startsWith("\t")) {
                    keep(line);
                }
            }
        } catch (IOException e) {
            keep("(the rest is unreadable: " + e.getMessage() + ")");
        }
    }

    /** The end of the log, ready to follow a sentence about a failure. */
    String lastWords() {
        return quoted(last(kept()));
    }

    /**
     * What the log says of one NIC that could not be opened. The NICs are opened side by side, so a line belongs to the
     * one that it names first. Of the lines that name none, those of libibverbs count, or else the last.
     */
    String about(Nic nic, List<Nic> all) {
        opened.completeOnTimeout(null, LONGEST_LAG.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        Pattern anyCard = Pattern.compile(all.stream()
                .map(EngineLog::card)
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "(?<!\\w)(", ")(?!\\w)")));
        Map<String, List<String>> byCard = kept().stream()
                .collect(Collectors.groupingBy(line -> anyCard.matcher(line)
                        .results()
                        .findFirst()
                        .map(MatchResult::group)
                        .orElse("")));
        List<String> own = byCard.getOrDefault(card(nic), List.of());
        List<String> general = byCard.getOrDefault("", List.of());
        List<String> ofVerbs = Stream.concat(general.stream(), own.stream())
                .filter(line -> line.startsWith("libibverbs"))
                .toList();
        List<String> told = new ArrayList<>(last(ofVerbs));
        last(own.isEmpty() ? general : own).stream()
                .filter(line -> !told.contains(line))
                .forEach(told::add);
        return quoted(told);
    }

    /** What UCX said of a setting that it could not read. Call it after {@link #about}, which waits for the log. */
    Optional<String> badSetting() {
        return kept().stream().filter(line -> line.contains(BAD_SETTING)).findFirst();
    }

    private static String card(Nic nic) {
        return nic.device().replaceFirst(":\\d+$", "");
    }

    private static List<String> last(List<String> some) {
        return some.subList(Math.max(0, some.size() - LINES_QUOTED), some.size());
    }

    private synchronized List<String> kept() {
        return List.copyOf(lines);
    }

    /** Drops the time, thread and source line that UCX puts before each message. */
    private synchronized void keep(String line) {
        String message = line.replaceFirst("^\\[.*?\\bUCX +", "").strip().replaceAll("\\s+", " ");
        if (!message.isEmpty() && lines.add(message) && lines.size() > LINES_KEPT) {
            lines.removeFirst();
        }
    }

    private static String quoted(List<String> some) {
        return some.isEmpty() ? "" : "; it logged: " + String.join(" | ", some);
    }
}
