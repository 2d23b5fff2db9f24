package linkproof.launch;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import linkproof.Refusal;
import org.jspecify.annotations.Nullable;

/** Where, and with what token, ranks that were started apart find rank 0. */
public record Rendezvous(int rank, int ranks, String host, int port, String token) {
    public static final String TOKEN_VARIABLE = "LINKPROOF_TOKEN";

    private static final int MOST_RANKS = 100_000;
    private static final Pattern ADDRESS = Pattern.compile("(?<host>\\[.+]|[^:\\s]+):(?<port>\\d{1,5})");

    /** From {@code --rank}, {@code --ranks}, {@code --coordinator} and the token's variable. */
    public static Rendezvous of(int rank, int ranks, String coordinator, @Nullable String token) {
        if (ranks < 1 || ranks > MOST_RANKS) {
            throw new Refusal("--ranks must be from 1 to " + MOST_RANKS + ", not " + ranks + ".");
        }
        if (rank < 0 || rank >= ranks) {
            throw new Refusal(
                    "--rank must be from 0 to " + (ranks - 1) + " with --ranks " + ranks + ", not " + rank + ".");
        }
        Matcher address = ADDRESS.matcher(coordinator.strip());
        int port = address.matches() ? Integer.parseInt(address.group("port")) : 0;
        if (port < 1 || port > 65_535) {
            throw new Refusal("--coordinator is '%s'. Give rank 0's HOST:PORT, as in node0:7400 or [fd00::1]:7400."
                    .formatted(coordinator));
        }
        if (token == null || token.isBlank()) {
            throw new Refusal(TOKEN_VARIABLE + " is not set. Give every rank the same secret in it, "
                    + "such as the output of `openssl rand -hex 16`.");
        }
        return new Rendezvous(rank, ranks, address.group("host"), port, token.strip());
    }

    public Launch launch(Duration joinTimeout) {
        return rank == 0 ? new RankZero(this) : new OtherRank(this, joinTimeout);
    }

    /** Looks the host up afresh, since a launcher may publish its name only after the ranks have started. */
    InetSocketAddress resolve() {
        return new InetSocketAddress(host, port);
    }

    /** Leaves out the token. */
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
