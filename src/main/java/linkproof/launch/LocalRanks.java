package linkproof.launch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import linkproof.Installation;
import linkproof.Refusal;
import linkproof.control.ChannelBoard;
import linkproof.protocol.Channel;

/** Ranks as children of this process, each on its own pipes. */
public final class LocalRanks implements Launch.Coordinating {
    /** The argument that makes linkproof an agent on its standard input and output. */
    public static final String AGENT_ARGUMENT = "--agent-on-stdio";

    private static final String MAIN_CLASS = "linkproof.cli.Main";
    private static final int MOST_RANKS = 64;
    private static final int EXIT_DEADLINE_SECONDS = 3;

    private final int ranks;
    private final Optional<PrivateNetwork> network;
    private final List<Process> agents = new ArrayList<>();

    public LocalRanks(int ranks, Optional<PrivateNetwork> network) {
        this.network = network;
        if (ranks < 1 || ranks > MOST_RANKS) {
            throw new Refusal("--local takes from 1 to " + MOST_RANKS + " ranks, not " + ranks + ".");
        }
        this.ranks = ranks;
    }

    @Override
    public int ranks() {
        return ranks;
    }

    @Override
    public void start(ChannelBoard board) {
        List<String> command = new ArrayList<>(Installation.java(MAIN_CLASS, List.of("-XX:TieredStopAtLevel=1")));
        command.add(AGENT_ARGUMENT);
        for (int rank = 0; rank < ranks; rank++) {
            try {
                agents.add(startNext(command));
            } catch (IOException e) {
                throw new Refusal("Rank " + rank + " cannot be started: " + e.getMessage(), e);
            }
            board.plug(rank, Channel.to(agents.getLast()));
        }
    }

    @Override
    public void close() {
        CompletableFuture.allOf(agents.stream().map(Process::onExit).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, EXIT_DEADLINE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    private Process startNext(List<String> command) throws IOException {
        if (network.isEmpty()) {
            return child(command);
        }
        return agents.isEmpty()
                ? network.get().startFirst(command)
                : network.get().startBeside(agents.getFirst(), command);
    }

    static Process child(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}
