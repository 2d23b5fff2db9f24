package linkproof.tuning;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.PrintWriter;
import java.util.Locale;

/** Writes a tuning table for people to read too: a line for each measurement, which a TOML library would not give. */
public final class TableWriter {
    private TableWriter() {}

    public static void write(TuningTable table, PrintWriter out) {
        out.println(
                "# A table for `linkproof --tuning`. A share is a candidate's speed over the best one's, and its noise is the");
        out.println("# standard error of that.");
        out.println("format = " + TableReader.FORMAT);
        out.println("sources = [");
        table.sources().forEach(source -> out.println("  " + quoted(source) + ","));
        out.println("]");
        table.rules().forEach(rule -> write(rule, out));
    }

    private static void write(Rule rule, PrintWriter out) {
        Workload workload = rule.workload();
        out.println();
        out.println("[[rule]]");
        out.println("transport = " + quoted(workload.transport()));
        out.println("op = " + quoted(workload.op()));
        out.println("size = " + quoted(workload.size()));
        out.println(settings(rule.choice(), "\n"));
        if (!rule.isMeasured()) {
            out.println("measured = [] # Not measured on hardware.");
            return;
        }
        if (rule.clusters() > 1) {
            out.println("clusters = " + rule.clusters());
        }
        out.println("measured = [");
        for (Score score : rule.scores()) {
            out.printf(
                    Locale.ROOT,
                    "  { %s, share = %.3f, noise = %.3f },%n",
                    settings(score.choice(), ", "),
                    score.share(),
                    score.noise());
        }
        out.println("]");
    }

    private static String settings(Choice choice, String between) {
        return String.join(
                between,
                "window = " + choice.window(),
                "flush-every = " + choice.flushEvery(),
                "paths = " + choice.paths());
    }

    /** JSON's escapes are TOML's, which also wants one for DEL. */
    private static String quoted(Object value) {
        return TextNode.valueOf(value.toString()).toString().replace("\177", "\\u007f");
    }
}
