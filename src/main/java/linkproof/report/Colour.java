package linkproof.report;

import java.util.regex.Pattern;
import linkproof.finding.Severity;
import linkproof.result.Status;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;

/** Colour only repeats what the text says. These stay apart for the colour-blind, and on light and dark backgrounds. */
enum Colour {
    GOOD("36"),
    DOUBTFUL("33"),
    SLOW("30;43"),
    UNTRIED("35"),
    BAD("1;37;41");

    private static final Pattern CODE = Pattern.compile("\033\\[[\\d;]*m");

    private final String code;

    Colour(String code) {
        this.code = code;
    }

    static Colour of(Status status) {
        return switch (status) {
            case OK -> GOOD;
            case SLOW -> SLOW;
            case LOST, SKIPPED -> UNTRIED;
            case UNREACHABLE, CORRUPT, WRONG_PATH -> BAD;
        };
    }

    static Colour of(Standing standing) {
        return switch (standing) {
            case GOOD -> GOOD;
            case UNTESTED -> UNTRIED;
            case INCONCLUSIVE -> DOUBTFUL;
            case BAD -> BAD;
        };
    }

    static Colour of(Verdict verdict) {
        return switch (verdict) {
            case PASS -> GOOD;
            case INCOMPLETE -> DOUBTFUL;
            case FAIL -> BAD;
        };
    }

    static Colour of(Severity severity) {
        return severity == Severity.FAIL ? BAD : DOUBTFUL;
    }

    String on(String text) {
        return "\033[" + code + "m" + text + "\033[0m";
    }

    static String stripped(String text) {
        return text.indexOf('\033') < 0 ? text : CODE.matcher(text).replaceAll("");
    }
}
