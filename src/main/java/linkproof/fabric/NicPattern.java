package linkproof.fabric;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import linkproof.Refusal;

/** One entry of {@code --nics} or {@code --exclude-nics}: a name or a glob, of a card or of a port. */
public final class NicPattern {
    private static final Pattern GLOB = Pattern.compile("[*?\\[\\]{}]");
    /** A glob reads {@code [10-12]} as the digits 0, 1 and 2, and would quietly choose other NICs than were meant. */
    private static final Pattern RANGE_OF_NUMBERS = Pattern.compile("\\[\\d+-\\d{2,}]");

    private static final int LONGEST = 128;
    /** Matching takes time that grows as a power of the number of stars. */
    private static final int MOST_STARS = 4;

    private final String text;
    private final Predicate<String> matcher;

    public NicPattern(String text) {
        this.text = text;
        this.matcher = isGlob() ? glob(text) : text::equals;
    }

    public boolean isGlob() {
        return GLOB.matcher(text).find();
    }

    /** Whether this names a port such as {@code mlx5_0:1} or an interface. Without a colon it names whole cards. */
    public boolean matches(String device) {
        return matcher.test(text.contains(":") ? device : device.replaceFirst(":\\d+$", ""));
    }

    @Override
    public String toString() {
        return text;
    }

    private static Predicate<String> glob(String text) {
        if (text.length() > LONGEST || text.chars().filter(c -> c == '*').count() > MOST_STARS) {
            throw new Refusal("A glob for NICs has at most " + LONGEST + " characters and " + MOST_STARS
                    + " stars. Shorten it, or list the names.");
        }
        if (RANGE_OF_NUMBERS.matcher(text).find()) {
            throw new Refusal("'" + text + "' is not a glob for NICs: brackets match one character, not a range of"
                    + " numbers. Write it as 'mlx5_[8-9],mlx5_1[0-2]', or list the names.");
        }
        try {
            var glob = FileSystems.getDefault().getPathMatcher("glob:" + text);
            return name -> glob.matches(Path.of(name));
        } catch (PatternSyntaxException e) {
            throw new Refusal(
                    "'" + text + "' is not a glob for NICs: " + e.getDescription()
                            + ". Use *, ? and [0-3]; a comma always starts the next name.",
                    e);
        }
    }
}
