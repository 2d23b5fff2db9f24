package linkproof.report;

import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Suspect;
import org.jspecify.annotations.Nullable;

/** Findings for a terminal, failures first: a line that names the part, then the evidence, a sentence a line. */
public final class FindingsText {
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.) +|\\r?\\n");
    private static final String MARGIN = " ".repeat(8);

    private final HostNames names;
    private final PrintWriter out;

    FindingsText(HostNames names, PrintWriter out) {
        this.names = names;
        this.out = out;
    }

    /** Prints nothing where there are no findings. */
    public static void print(List<Finding> findings, PrintWriter out) {
        new FindingsText(HostNames.of(List.of()), out).print(findings);
    }

    void print(List<Finding> findings) {
        if (!findings.isEmpty()) {
            out.println("Findings");
        }
        findings.stream()
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .forEach(this::print);
    }

    /** Only the titles, since the evidence is of an earlier run. */
    void printCleared(List<Finding> cleared) {
        out.println("Cleared");
        cleared.forEach(finding -> out.println("  " + Printable.of(title(finding))));
    }

    private void print(Finding finding) {
        out.println("  " + finding.severity().name() + "  " + Printable.of(title(finding)));
        SENTENCE_END
                .splitAsStream(finding.message())
                .filter(sentence -> !sentence.isBlank())
                .forEach(sentence -> out.println(MARGIN + Printable.of(sentence)));
        if (!finding.suspects().isEmpty()) {
            String suspects = finding.suspects().stream().map(this::name).collect(Collectors.joining("; "));
            out.println(MARGIN + "Suspects: " + Printable.of(suspects));
        }
    }

    String title(Finding finding) {
        String part = words(finding.kind().toString(), part(finding));
        String age = finding.age() == null ? null : "[" + finding.age() + "]";
        return words(part + ":", finding.cause(), doing(finding.direction()), cabling(finding), age);
    }

    private @Nullable String part(Finding finding) {
        if (finding.host() != null) {
            String host = finding.rank() == null ? finding.host() : names.host(finding.rank(), finding.host());
            return words(host, finding.nic());
        }
        if (finding.src() != null && finding.dst() != null) {
            return names.nic(finding.src()) + " -> " + names.nic(finding.dst());
        }
        return finding.switchName() != null ? finding.switchName() : Objects.toString(finding.rail(), null);
    }

    private static @Nullable String cabling(Finding finding) {
        if (finding.switchName() == null) {
            return null;
        }
        if (finding.switchPort() != null) {
            return "(" + finding.switchName() + " port " + finding.switchPort() + ")";
        }
        return finding.host() == null ? null : "(" + finding.switchName() + ")";
    }

    private String name(Suspect suspect) {
        return words(names.host(suspect.rank(), suspect.host()), suspect.nic(), doing(suspect.direction()));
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
