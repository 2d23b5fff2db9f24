package linkproof.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import linkproof.report.Printable;

/** Standard output, which takes results and nothing else, and standard error, which takes the rest. */
final class Terminal {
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

    /** {@link System#console} can tell only for standard input and output. */
    static boolean errorsGoToAScreen() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString().matches("/dev/(pts/|tty).*");
        } catch (IOException e) {
            return false;
        }
    }
}
