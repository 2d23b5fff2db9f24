package linkproof.report;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lines for people. On a terminal, one that is too long is wrapped between words, under its own indent. */
public final class Page {
    private static final String HANGING = "  ";

    /** A command in backticks stays on one line where it can, so that it can be copied. */
    private static final Pattern WORD = Pattern.compile("(?:`[^`]*`|\\S)++ *");

    private static final Pattern PLAIN_WORD = Pattern.compile("\\S+ *");

    private final PrintWriter out;
    private final Screen screen;

    public Page(PrintWriter out, Screen screen) {
        this.out = out;
        this.screen = screen;
    }

    Screen screen() {
        return screen;
    }

    public void println() {
        out.println();
    }

    /** Text from hosts and users must have been made {@link Printable}. */
    public void println(String line) {
        if (!screen.isTerminal() || width(line) <= screen.columns()) {
            out.println(line);
            return;
        }
        String text = line.stripLeading();
        String margin = line.substring(0, line.length() - text.length());
        List<String> lines = wrapped(text, screen.columns() - margin.length(), HANGING.length());
        for (int i = 0; i < lines.size(); i++) {
            out.println(margin + (i == 0 ? "" : HANGING) + lines.get(i));
        }
    }

    String painted(String text, Colour colour) {
        return screen.coloured() ? colour.on(text) : text;
    }

    /** How many lines something would take here. */
    int height(Consumer<Page> content) {
        StringWriter draft = new StringWriter();
        content.accept(new Page(new PrintWriter(draft), screen));
        return (int) draft.toString().lines().count();
    }

    /** @param hanging how much less room the lines after the first have */
    static List<String> wrapped(String text, int room, int hanging) {
        List<String> lines = new ArrayList<>(List.of(""));
        words(text, Math.max(1, room - hanging)).forEach(word -> {
            int left = room - (lines.size() == 1 ? 0 : hanging) - width(lines.getLast());
            boolean fits = lines.getLast().isEmpty() || width(word.stripTrailing()) <= left;
            lines.add(fits ? lines.removeLast() + word : word);
        });
        return lines.stream().map(String::stripTrailing).toList();
    }

    /** Each with the spaces after it. Only a word that is wider than a line is cut. */
    private static Stream<String> words(String text, int room) {
        Pattern piece = Pattern.compile("\\S{1," + room + "} *");
        return matches(WORD, text).flatMap(word -> cut(word, room, PLAIN_WORD)).flatMap(word -> cut(word, room, piece));
    }

    private static Stream<String> cut(String word, int room, Pattern finer) {
        return width(word.stripTrailing()) <= room ? Stream.of(word) : matches(finer, word);
    }

    private static Stream<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group);
    }

    static int width(String text) {
        String shown = Colour.stripped(text);
        return shown.codePointCount(0, shown.length());
    }

    /** Keeps the end, where the names of a cluster differ. */
    static String shortened(String name, int room) {
        int excess = width(name) - Math.max(1, room);
        return excess <= 0 ? name : "~" + name.substring(name.offsetByCodePoints(0, excess + 1));
    }
}
