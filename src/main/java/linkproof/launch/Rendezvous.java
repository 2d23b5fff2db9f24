package linkproof.launch;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import linkproof.Refusal;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import org.jspecify.annotations.Nullable;

/** How ranks that were started apart come by rank 0's address and their token. */
public final class Rendezvous {
    private final Job job;
    private final Seat seat;
    private final Optional<Venue> stated;
    private final Settings settings;
    private final Duration joinTimeout;

    private Rendezvous(Job job, Seat seat, Optional<Venue> stated, Settings settings) {
        this.job = job;
        this.seat = seat;
        this.stated = stated;
        this.settings = settings;
        joinTimeout = settings.get(Keys.JOIN_TIMEOUT);
    }

    /** From {@code --rank}, {@code --ranks}, {@code --coordinator} and the token's variable. */
    public static Launch byHand(Seat seat, Venue venue, Variables variables, Settings settings) {
        Token token = Token.required(variables);
        return seat.rank() == 0
                ? new RankZero(ControlPort.at(venue), new Handshake(token, ""), seat.ranks(), List.of(), false)
                : new OtherRank(seat, venue, new Handshake(token, ""), settings.get(Keys.JOIN_TIMEOUT));
    }

    /** From the launcher, and from {@code --ranks} and {@code --coordinator} where they are given. */
    public static Launch inJob(Job job, @Nullable Integer ranks, Optional<Venue> stated, Settings settings) {
        Seat seat = job.seat(ranks);
        if (seat.ranks() == 1) {
            return new LocalRanks(1, Optional.empty());
        }
        Rendezvous rendezvous = new Rendezvous(job, seat, stated, settings);
        // An address and a token from the user leave nothing to ask the launcher.
        Optional<Exchange> exchange =
                stated.isPresent() && job.variables().has(Token.VARIABLE) ? Optional.empty() : job.exchange();
        return seat.rank() == 0 ? rendezvous.host(exchange) : rendezvous.call(exchange);
    }

    private Launch host(Optional<Exchange> exchange) {
        boolean needsNoExchange = exchange.isEmpty() || canDoWithoutExchange();
        ControlPort port = listen(needsNoExchange);
        Optional<Invitation> sent = exchange.flatMap(channel -> {
            Token token = needsNoExchange ? sharedOrRandomToken() : Token.random();
            List<String> hosts = stated.map(Venue::hosts)
                    .orElseGet(() -> OwnAddresses.list(settings.find(Keys.NICS).orElse(List.of())));
            return pass(channel, Optional.of(new Invitation(new Venue(hosts, List.of(port.number())), token)));
        });
        // Where the exchange has failed, the others turn to the shared token, and without one none of them can come.
        Handshake handshake = new Handshake(sent.map(Invitation::token).orElseGet(this::sharedToken), job.id());
        boolean tokenFromHome = sent.isEmpty() && !job.variables().has(Token.VARIABLE);
        return new RankZero(port, handshake, seat.ranks(), job.hostNames(), tokenFromHome);
    }

    private ControlPort listen(boolean needsNoExchange) {
        // A pod's name may lead to a Service, or nowhere until the pod is ready.
        if (stated.isPresent() && job.launcher() != Launcher.KUBERNETES) {
            return ControlPort.at(stated.get());
        }
        return needsNoExchange ? ControlPort.near(venue()) : ControlPort.anywhere();
    }

    private Launch call(Optional<Exchange> exchange) {
        Invitation invitation = exchange.flatMap(channel -> pass(channel, Optional.empty()))
                .orElseGet(() -> new Invitation(venue(), sharedToken()));
        return new OtherRank(seat, invitation.venue(), new Handshake(invitation.token(), job.id()), joinTimeout);
    }

    /**
     * One absent rank holds up an exchange for all. Slurm's environment is enough for the rest to meet, so that they are
     * still measured and the absent one is named.
     */
    private boolean canDoWithoutExchange() {
        return job.launcher() == Launcher.SLURM;
    }

    private Optional<Invitation> pass(Exchange exchange, Optional<Invitation> own) {
        try {
            Duration deadline = canDoWithoutExchange() ? joinTimeout.dividedBy(2) : joinTimeout;
            return Optional.of(Invitation.decode(exchange.passWithin(deadline, own.map(Invitation::encode))));
        } catch (IOException e) {
            if (canDoWithoutExchange()) {
                return Optional.empty();
            }
            throw new Refusal(
                    "Rank " + seat.rank() + " could not meet the others through " + job.launcher().command + ": "
                            + e.getMessage() + ".\nCheck that linkproof starts on every node, or raise --join-timeout."
                            + " With --coordinator HOST:PORT and " + Token.VARIABLE + ", ranks meet without its help.",
                    e);
        }
    }

    private Venue venue() {
        return stated.or(() -> job.firstHost(seat).map(host -> Venue.ofJob(host, job.id())))
                .orElseThrow(() -> new Refusal("Neither the launcher's variables nor this host's name say where rank 0 "
                        + "runs. Give every rank its address with --coordinator HOST:PORT."));
    }

    private Token sharedToken() {
        Variables variables = job.variables();
        // Pods share no home folder.
        Token lasting = job.launcher() == Launcher.KUBERNETES
                ? Token.required(variables)
                : Token.inVariable(variables).orElseGet(() -> Token.inHome(variables));
        return lasting.forJob(job.id());
    }

    private Token sharedOrRandomToken() {
        try {
            return sharedToken();
        } catch (Refusal noHome) {
            return Token.random();
        }
    }
}
