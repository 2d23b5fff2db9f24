package linkproof.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import linkproof.Refusal;
import linkproof.report.ReportFile;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Keeps an output from overwriting any other file on the command line, such as the record or the topology. */
final class FileClashes {
    private static final Set<String> LABELS_OF_FILES = Set.of("FILE", "RECORD");

    private record Mention(String by, Path file) {}

    private FileClashes() {}

    /** @param outputs the options whose files are rewritten */
    static void refuse(CommandSpec command, Set<String> outputs) {
        List<Mention> mentions = command.args().stream()
                .filter(argument -> LABELS_OF_FILES.contains(argument.paramLabel()))
                .flatMap(argument ->
                        argument.stringValues().stream().map(file -> new Mention(name(argument), Path.of(file))))
                .distinct()
                .toList();
        for (Mention output : mentions) {
            for (Mention other : mentions) {
                if (outputs.contains(output.by())
                        && !output.by().equals(other.by())
                        && same(output.file(), other.file())) {
                    throw new Refusal(output.by() + " " + output.file() + " would overwrite the file that is given as "
                            + other.by() + ". Give each a name of its own.");
                }
            }
        }
    }

    private static String name(ArgSpec argument) {
        return argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
    }

    /** A device such as /dev/null may take any number of outputs. */
    private static boolean same(Path one, Path other) {
        try {
            if (Files.exists(one) && Files.exists(other)) {
                return Files.isRegularFile(one) && Files.isSameFile(one, other);
            }
            return ReportFile.place(one).equals(ReportFile.place(other));
        } catch (IOException e) {
            throw new Refusal("Cannot tell whether " + one + " and " + other + " are one file (" + e + ").", e);
        }
    }
}
