package linkproof.bench;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import linkproof.report.Columns;
import linkproof.report.Page;
import linkproof.report.Screen;

/** Figures beside their targets. */
final class Scorecard {
    private final String title;
    private final Columns rows = new Columns("What", "Figure", "Target", "", "From");
    private boolean missed;

    Scorecard(String title) {
        this.title = title;
        Locale.setDefault(Locale.ROOT);
    }

    void atLeast(String what, double figure, double target, String unit, String from) {
        add(what, figure >= target, number(figure) + unit, "at least " + number(target) + unit, from);
    }

    void atMost(String what, double figure, double target, String unit, String from) {
        add(what, figure <= target, number(figure) + unit, "at most " + number(target) + unit, from);
    }

    /** Prints the card and ends the process, with status 1 if a target was missed. */
    void conclude() {
        var out = new PrintWriter(System.out, true);
        out.println("\n" + title);
        rows.print(new Page(out, Screen.NONE));
        out.flush();
        System.exit(missed ? 1 : 0);
    }

    static String number(double value) {
        return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
    }

    private void add(String what, boolean met, String figure, String target, String from) {
        missed |= !met;
        rows.row(what, figure, target, met ? "met" : "MISSED", from);
    }
}
