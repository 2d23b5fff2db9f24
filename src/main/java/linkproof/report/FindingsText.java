package linkproof.report;

import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.record.Direction;
import linkproof.record.Finding;
import linkproof.record.Finding.Suspect;
import org.jspecify.annotations.Nullable;

/** Findings for a terminal, failures first: a line that names the part, then the evidence, a sentence a line. */
public final class FindingsText {
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.) +|\\r?\\n");
    private static final String MARGIN = " ".repeat(8);

    private FindingsText() {}

    /** Prints nothing where there are no findings. */
    public static void print(List<Finding> findings, PrintWriter out) {
        if (!findings.isEmpty()) {
            out.println("Findings");
        }
        findings.stream()
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .forEach(finding -> print(finding, out));
    }

    private static void print(Finding finding, PrintWriter out) {
        out.println("  " + finding.severity().name() + "  " + Printable.of(title(finding)));
        SENTENCE_END
                .splitAsStream(finding.message())
                .filter(sentence -> !sentence.isBlank())
                .forEach(sentence -> out.println(MARGIN + Printable.of(sentence)));
        if (!finding.suspects().isEmpty()) {
            String suspects =
                    finding.suspects().stream().map(FindingsText::name).collect(Collectors.joining("; "));
            out.println(MARGIN + "Suspects: " + Printable.of(suspects));
        }
    }

    private static String title(Finding finding) {
        String place = finding.switchPort() == null || finding.switchName() == null
                ? null
                : "(" + finding.switchName() + " port " + finding.switchPort() + ")";
        return words(
                words(finding.kind().toString(), part(finding)) + ":",
                finding.cause(),
                doing(finding.direction()),
                place);
    }

    private static @Nullable String part(Finding finding) {
        if (finding.host() != null) {
            return words(finding.host(), finding.nic());
        }
        if (finding.src() != null && finding.dst() != null) {
            return finding.src() + " -> " + finding.dst();
        }
        return finding.switchName() != null ? finding.switchName() : Objects.toString(finding.rail(), null);
    }

    private static String name(Suspect suspect) {
        return words(suspect.host(), suspect.nic(), doing(suspect.direction()));
    }

    private static @Nullable String doing(@Nullable Direction direction) {
        return switch (direction) {
            case SEND -> "sending";
            case RECEIVE -> "receiving";
            case BOTH -> "both ways";
            case null -> null;
        };
    }

    private static String words(@Nullable String... words) {
        return Stream.of(words).filter(Objects::nonNull).collect(Collectors.joining(" "));
    }
}
