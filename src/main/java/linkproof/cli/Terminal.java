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
import linkproof.report.Page;
import linkproof.report.Printable;
import linkproof.report.Screen;

/** Standard output, which takes results and nothing else, and standard error, which takes the rest. */
final class Terminal {
    private static final int STANDARD_OUTPUT = 1;
    private static final int STANDARD_ERROR = 2;
    private static final int USUAL_COLUMNS = 80;
    private static final int FEWEST_COLUMNS = 40;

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

    /** As {@link #print}, for text that a terminal gets fitted to its width. */
    static boolean show(Consumer<Page> results) {
        return print(out -> results.accept(new Page(out, screen())));
    }

    /** Writes to standard error. */
    static void tell(Consumer<Page> remarks) {
        PrintWriter err = new PrintWriter(System.err, false, System.err.charset());
        remarks.accept(new Page(err, screenOf(STANDARD_ERROR)));
        err.flush();
    }

    static void complain(String message) {
        tell(err -> ("linkproof: " + message).lines().map(Printable::of).forEach(err::println));
    }

    static boolean errorsGoToAScreen() {
        return screenBehind(STANDARD_ERROR).isPresent();
    }

    /** What standard output is shown on. */
    static Screen screen() {
        return screenOf(STANDARD_OUTPUT);
    }

    /** {@code COLUMNS} overrides a terminal's width, and {@code NO_COLOR} its colour. */
    private static Screen screenOf(int descriptor) {
        Optional<Path> device = screenBehind(descriptor);
        // Open MPI gives each rank a terminal of its own, wherever the output of mpirun goes.
        if (device.isEmpty() || System.getenv("OMPI_COMM_WORLD_RANK") != null) {
            return Screen.NONE;
        }
        int columns = positive(System.getenv().getOrDefault("COLUMNS", ""))
                .or(() -> width(device.get()))
                .orElse(USUAL_COLUMNS);
        boolean plain = !System.getenv().getOrDefault("NO_COLOR", "").isEmpty() || "dumb".equals(System.getenv("TERM"));
        return new Screen(Math.max(columns, FEWEST_COLUMNS), !plain);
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
