package linkproof;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What an output's name held before this command. It waits beside that name, where no script takes it for this
 * command's result.
 */
public record EarlierFile(Path name, Path keptAs) {
    private static final int MOST_LINKS = 40;

    /** Renames a plain file to NAME.previous, or to the first of NAME.previous.2 and so on that is free. */
    public static EarlierFile setAside(Path name) throws IOException {
        Path file = place(name);
        String first = file.getFileName() + ".previous";
        Path free = file.resolveSibling(first);
        for (int number = 2; Files.exists(free, NOFOLLOW_LINKS); number++) {
            free = file.resolveSibling(first + "." + number);
        }
        return new EarlierFile(name, Files.move(file, free));
    }

    /** Whether a name is a device, a pipe, or an open descriptor such as /dev/stdout. None of them holds an earlier file. */
    public static boolean isStream(Path name) {
        return Files.exists(name)
                && !Files.isDirectory(name)
                && (!Files.isRegularFile(name)
                        || name.toAbsolutePath().normalize().toString().matches("/dev/(std(out|err)|fd/.*)|/proc/.*"));
    }

    /** Where a write to this name would land, through links, even if nothing is there yet. */
    public static Path place(Path name) throws IOException {
        Path path = name.toAbsolutePath();
        for (int i = 0; i < MOST_LINKS && Files.isSymbolicLink(path); i++) {
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        Path folder = path.getParent();
        return folder != null && Files.isDirectory(folder) ? folder.toRealPath().resolve(path.getFileName()) : path;
    }

    /** Gives its mode to the file that takes its place, where the file system has modes to give. */
    public boolean passModeTo(Path successor) {
        try {
            Files.setPosixFilePermissions(successor, Files.getPosixFilePermissions(keptAs));
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    /** Returns whether it is gone. */
    public boolean discard() {
        return keptAs.toFile().delete();
    }

    /** Tells the user where it went. */
    public String whereabouts() {
        return "The earlier " + name + " is kept as " + keptAs + ".";
    }
}
