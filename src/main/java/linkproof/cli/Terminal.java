package linkproof.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import linkproof.report.Printable;
import linkproof.report.Screen;

/** Standard output, which takes results and nothing else, and standard error, which takes the rest. */
final class Terminal {
    private static final int STANDARD_OUTPUT = 1;
    private static final int STANDARD_ERROR = 2;
    private static final int USUAL_COLUMNS = 80;

    private Terminal() {}

    /** Returns whether all of it was written, and complains if not. */
    static boolean print(Consumer<PrintWriter> results) {
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
        results.accept(out);
        if (out.checkError()) {
            complain("Standard output could not be written.");
            return false;
        }
        return true;
    }

    static void complain(String message) {
        System.err.println("linkproof: "
                + String.join("\n", message.lines().map(Printable::of).toList()));
    }

    static boolean errorsGoToAScreen() {
        return screenBehind(STANDARD_ERROR).isPresent();
    }

    /** What standard output is shown on. {@code COLUMNS} overrides its width, and {@code NO_COLOR} its colour. */
    static Screen screen() {
        Optional<Path> device = screenBehind(STANDARD_OUTPUT);
        int columns = positive(System.getenv().getOrDefault("COLUMNS", ""))
                .or(() -> device.map(terminal -> width(terminal).orElse(USUAL_COLUMNS)))
                .orElse(Screen.NONE.columns());
        boolean plain = !System.getenv().getOrDefault("NO_COLOR", "").isEmpty() || "dumb".equals(System.getenv("TERM"));
        return new Screen(columns, device.isPresent() && !plain);
    }

    /** {@link System#console} can tell only for standard input and output together. */
    private static Optional<Path> screenBehind(int descriptor) {
        try {
            return Optional.of(Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)))
                    .filter(device -> device.toString().matches("/dev/(pts/|tty).*"));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Optional<Integer> width(Path terminal) {
        ProcessBuilder stty =
                new ProcessBuilder("stty", "-F", terminal.toString(), "size").redirectError(Redirect.DISCARD);
        try (InputStream rowsAndColumns = stty.start().getInputStream()) {
            return positive(
                    new String(rowsAndColumns.readAllBytes(), StandardCharsets.UTF_8).replaceFirst("^\\d+ ", ""));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Optional<Integer> positive(String number) {
        return Optional.of(number.strip())
                .filter(digits -> digits.matches("[1-9]\\d{0,5}"))
                .map(Integer::valueOf);
    }
}
