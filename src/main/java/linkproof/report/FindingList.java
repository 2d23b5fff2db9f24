package linkproof.report;

import java.util.List;
import java.util.regex.Pattern;
import linkproof.finding.Finding;
import linkproof.finding.FindingText;

/** Findings for a terminal, failures first: a line that names the part, then the evidence, a sentence a line. */
final class FindingList {
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.) +");
    private static final String MARGIN = " ".repeat(8);

    private final FindingText text;
    private final Page out;

    FindingList(HostNames names, Page out) {
        text = new FindingText(names::host);
        this.out = out;
    }

    /** Prints nothing where there are no findings. */
    void print(List<Finding> findings) {
        if (!findings.isEmpty()) {
            out.println("Findings");
        }
        for (Finding fault : Finding.faults(findings)) {
            out.println("  " + out.painted(fault.severity().name(), Colour.of(fault.severity())) + "  "
                    + Printable.of(text.title(fault)));
            text.body(fault).stream()
                    .flatMap(SENTENCE_END::splitAsStream)
                    .filter(sentence -> !sentence.isBlank())
                    .forEach(sentence -> out.println(MARGIN + Printable.of(sentence)));
        }
    }

    /** Only the titles, since the evidence is of an earlier run. */
    void printCleared(List<Finding> cleared) {
        out.println("Cleared");
        cleared.forEach(finding -> out.println("  " + Printable.of(text.title(finding))));
    }
}
