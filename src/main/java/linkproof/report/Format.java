package linkproof.report;

import java.io.PrintWriter;
import linkproof.Spelling;
import linkproof.record.RunRecord;

/** The forms that a report can take. */
public enum Format {
    TABLE,
    MATRIX,
    CSV,
    JSON;

    /** Writes and flushes the report. As with any {@link PrintWriter}, {@code checkError} tells of a failure. */
    public void write(RunRecord record, View view, PrintWriter out) {
        Report report = Report.of(record, view);
        switch (this) {
            case TABLE -> new TableReport(report, out).write();
            case MATRIX -> new MatrixReport(report, out).write();
            case CSV -> new CsvReport(report, out).write();
            case JSON -> new JsonReport(report, out).write();
        }
        out.flush();
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}
