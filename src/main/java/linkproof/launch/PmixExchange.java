package linkproof.launch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import linkproof.glue.Pmix;
import org.jspecify.annotations.Nullable;

/** PMIx, as Open MPI, PALS and Slurm's pmix serve it. */
final class PmixExchange implements Exchange {
    private static final String LIBRARY = "libpmix.so.2";

    private volatile @Nullable Pmix client;

    @Override
    public String pass(Optional<String> word) throws IOException {
        Pmix pmix = new Pmix(libraries());
        client = pmix;
        if (word.isPresent()) {
            pmix.put(KEY, word.get());
        }
        pmix.fence();
        return word.isPresent() ? word.get() : pmix.get(0, KEY);
    }

    @Override
    public void leave() throws IOException {
        Pmix pmix = client;
        if (pmix != null) {
            pmix.close();
        }
    }

    /** An Open MPI in a prefix of its own keeps its PMIx off the library path. Its daemon shows where that is. */
    private static List<String> libraries() {
        Stream<String> daemons = ProcessHandle.current().parent().stream().flatMap(PmixExchange::loadedBy);
        return Stream.concat(daemons, Stream.of(LIBRARY)).toList();
    }

    private static Stream<String> loadedBy(ProcessHandle process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/maps"), StandardCharsets.ISO_8859_1).stream()
                    .filter(mapping -> mapping.contains("/" + LIBRARY))
                    .map(mapping -> mapping.substring(mapping.indexOf('/')))
                    .limit(1);
        } catch (IOException e) {
            return Stream.empty();
        }
    }
}
