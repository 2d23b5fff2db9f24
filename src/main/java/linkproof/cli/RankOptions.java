package linkproof.cli;

import java.util.Optional;
import linkproof.Refusal;
import linkproof.fabric.Transport;
import linkproof.launch.Launch;
import linkproof.launch.LocalRanks;
import linkproof.launch.Rendezvous;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the ranks are. */
final class RankOptions {
    @Option(names = "--local", paramLabel = "N", description = "Start N ranks on this machine.")
    private @Nullable Integer local;

    @Option(names = "--rank", paramLabel = "R", description = "This rank, from 0. Rank 0 coordinates and prints.")
    private @Nullable Integer rank;

    @Option(names = "--ranks", paramLabel = "N", description = "The number of ranks, one for each node.")
    private @Nullable Integer ranks;

    @Option(
            names = "--coordinator",
            paramLabel = "HOST:PORT",
            description = "Where rank 0 listens. Every rank needs the same secret in LINKPROOF_TOKEN.")
    private @Nullable String coordinator;

    /** Whether this process is one that prints and writes files. */
    boolean coordinates() {
        return rank == null || rank == 0;
    }

    /** Ranks on one machine share its NICs, so unless told otherwise they use none. */
    Settings implied(Settings settings) {
        boolean asksForNics = settings.isSet(Keys.NICS)
                || (settings.isSet(Keys.TRANSPORT) && settings.get(Keys.TRANSPORT) == Transport.RDMA);
        return local == null || asksForNics
                ? Settings.NONE
                : Settings.NONE.with(Keys.TRANSPORT, Transport.TCP).with(Keys.NICS, "lo");
    }

    /** Empty if nothing says where the ranks are. */
    Optional<Launch> launch(Settings settings) {
        boolean apart = rank != null || ranks != null || coordinator != null;
        if (local != null && apart) {
            throw new Refusal("--local starts its own ranks. Leave out --rank, --ranks and --coordinator.");
        }
        if (local != null) {
            return Optional.of(new LocalRanks(local));
        }
        if (!apart) {
            return Optional.empty();
        }
        if (rank == null || ranks == null || coordinator == null) {
            throw new Refusal("--rank, --ranks and --coordinator go together. Give all three to every rank.");
        }
        return Optional.of(Rendezvous.of(rank, ranks, coordinator, System.getenv(Rendezvous.TOKEN_VARIABLE))
                .launch(settings.get(Keys.JOIN_TIMEOUT)));
    }
}
