package linkproof.cli;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import linkproof.Installation;
import linkproof.Refusal;
import linkproof.Words;
import linkproof.control.Agent;
import linkproof.control.Agent.Parting;
import linkproof.control.ChannelBoard;
import linkproof.control.Coordinator;
import linkproof.control.Interruption;
import linkproof.control.RunLog;
import linkproof.control.Switchboard.Event;
import linkproof.launch.Launch;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import linkproof.protocol.Channel;
import linkproof.protocol.IncidentKind;

/** The two parts that a process can play in a command that spans ranks. Each returns its exit status. */
final class Ranks {
    /** Holds until the coordinator has sent its own heartbeat timeout. */
    private static final Duration FIRST_WORD_DEADLINE = Duration.ofMinutes(1);

    /** Once a signal has killed any task, srun drops what it has not yet printed when the last one exits. */
    private static final Duration FOR_A_LAUNCHER_TO_PRINT = Duration.ofMillis(500);

    private Ranks() {}

    /** Starts the ranks, does the work, and ends them however it goes. */
    static int coordinate(Launch.Coordinating launch, Settings settings, RunLog log, ToIntFunction<Coordinator> work) {
        try (launch;
                ChannelBoard board = new ChannelBoard(launch.ranks(), settings.get(Keys.HEARTBEAT_TIMEOUT))) {
            Signals.onStop(() -> board.post(new Event.Interrupted()));
            Coordinator coordinator = new Coordinator(board, log);
            log.note("linkproof " + Installation.version() + " awaits " + Words.count(launch.ranks(), "rank") + ".");
            boolean wentWell = false;
            try {
                launch.start(board);
                int status = work.applyAsInt(coordinator);
                wentWell = status == ExitStatus.OK
                        && coordinator.nodes().stream()
                                .allMatch(node -> node.lost() == null || node.takesNoPartByChoice());
                return status;
            } catch (Refusal refusal) {
                // This comes first, because a launcher may kill this rank as soon as another exits with an error.
                Terminal.complain(refusal.getMessage());
                log.note("Refused: " + refusal.getMessage());
                boolean outOfTime = coordinator.incidents().stream()
                        .anyMatch(incident -> incident.what().equals(IncidentKind.TOO_LATE.toString()));
                coordinator.dismiss(refusal.getMessage());
                int status = outOfTime ? ExitStatus.INCOMPLETE : ExitStatus.REFUSED;
                Alarm.reported(status);
                return status;
            } catch (Interruption e) {
                Terminal.complain(e.getMessage() + " before anything was measured.");
                log.note(e.getMessage() + ".");
                Alarm.reported(ExitStatus.INCOMPLETE);
                return ExitStatus.INCOMPLETE;
            } catch (RuntimeException | Error e) {
                log.trace(e);
                throw e;
            } finally {
                coordinator.close();
                if (!wentWell && !launch.startsItsRanks()) {
                    pause(FOR_A_LAUNCHER_TO_PRINT);
                }
            }
        }
    }

    private static void pause(Duration time) {
        new CompletableFuture<Boolean>()
                .completeOnTimeout(true, time.toNanos(), TimeUnit.NANOSECONDS)
                .join();
    }

    /** Serves the coordinator at the other end of standard input and output. */
    static int serveParent() {
        Channel parent = Channel.toParent();
        parent.expectWordWithin(FIRST_WORD_DEADLINE);
        return serve(parent, List.of(), _ -> {});
    }

    /** Serves the coordinator that a launcher or the user has started. */
    static int serve(Launch.Serving rank, Settings flags) {
        return serve(rank.join(), flags.find(Keys.NICS).orElse(List.of()), Terminal::complain);
    }

    /** @param complain hears of an ending that was not orderly */
    private static int serve(Channel coordinator, List<String> ownNics, Consumer<String> complain) {
        Agent agent = new Agent(coordinator, ownNics);
        Signals.onStop(agent::stop);
        Alarm.beforeRinging(agent::stop);
        return switch (agent.serve()) {
            case Parting.Dismissed() -> ExitStatus.OK;
            case Parting.RunRefused(String why) -> {
                complain.accept("The coordinator refused the run: "
                        + why.lines().findFirst().orElse(""));
                yield ExitStatus.REFUSED;
            }
            case Parting.CutOff(String why) -> {
                complain.accept(why);
                yield ExitStatus.INCOMPLETE;
            }
        };
    }
}
