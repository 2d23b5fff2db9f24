package linkproof.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import linkproof.record.RunRecord;
import linkproof.report.digest.NicDigest;
import linkproof.units.RateUnit;
import org.jspecify.annotations.Nullable;

/**
 * Fills the slots of {@code page.html}. The verdict and findings are plain HTML, since mail readers and CI servers
 * block scripts. The scripts draw the rest from gzipped JSON, whose Base64 no name can break out of.
 */
public final class HtmlReport {
    private static final Pattern SLOT = Pattern.compile("\\{\\{|}}");

    private final Overview overview;
    private final PageData data;
    private final PrintWriter out;

    /** @param unit null for one that fits the figures */
    public HtmlReport(RunRecord record, @Nullable RateUnit unit, Wording wording, PrintWriter out) {
        List<NicDigest> nics = NicDigest.of(record);
        List<StageDigest> stages = StageDigest.of(record);
        overview = new Overview(record, nics, stages, wording);
        data = new PageData(record, nics, stages, unit, wording);
        this.out = out;
    }

    public void write() {
        try {
            String[] parts = SLOT.split(resource("page.html"), -1);
            for (int i = 0; i < parts.length; i++) {
                if (i % 2 == 0) {
                    out.print(parts[i]);
                } else {
                    fill(parts[i]);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void fill(String slot) throws IOException {
        switch (slot) {
            case "title" -> out.print(overview.title());
            case "verdict" -> out.print(overview.verdict());
            case "findings" -> out.print(overview.findings());
            case "details" -> out.print(overview.details());
            case "data" -> writeData();
            default -> out.print(resource(slot));
        }
    }

    private void writeData() throws IOException {
        OutputStream ascii = new OutputStream() {
            @Override
            public void write(int character) {
                out.write(character);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                out.write(new String(bytes, offset, length, UTF_8));
            }
        };
        try (OutputStream packed = new GZIPOutputStream(Base64.getEncoder().wrap(ascii))) {
            data.write(packed);
        }
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
