package linkproof.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** The command in this JVM. Results bypass {@link System#out}, so this is only for command lines that print none. */
public final class InProcess {
    private InProcess() {}

    /** Runs a command line that must be refused, and returns its standard error. */
    public static String refused(String... arguments) {
        PrintStream usual = System.err;
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        System.setErr(new PrintStream(said, true, UTF_8));
        try {
            assertThat(Main.run(arguments)).as("%s", said).isEqualTo(2);
        } finally {
            System.setErr(usual);
        }
        return said.toString(UTF_8);
    }
}
