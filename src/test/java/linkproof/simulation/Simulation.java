package linkproof.simulation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import linkproof.control.Coordinator;
import linkproof.control.RunLog;
import linkproof.fabric.Node;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.preset.FabricKeys;
import linkproof.preset.Preset;
import linkproof.preset.Presets;
import linkproof.preset.Settings;
import linkproof.record.RunRecord;
import linkproof.result.Header;
import linkproof.result.Header.StagePlan;
import linkproof.result.Result;
import linkproof.run.Observer;
import linkproof.run.Resumption;
import linkproof.run.Run;
import linkproof.simulation.Physics.Factor;
import linkproof.testing.FindingsTable;
import linkproof.verdict.HostStatus;
import linkproof.verdict.Verdict;

/** One run of a shipped preset on a simulated cluster. The same seed gives the same run. */
final class Simulation {
    private static final Map<String, Preset> PRESETS = new ConcurrentHashMap<>();

    private final String preset;
    private final Cluster cluster;
    private final List<Planted> faults = new ArrayList<>();
    private final Map<String, String> flags = new HashMap<>();
    private final Map<Integer, Consumer<SimulatedFabric>> afterSteps = new HashMap<>();
    private Factor disturbance = Factor.NONE;
    private Factor underLoad = Factor.NONE;
    private Factor latency = Factor.NONE;
    private Factor onGpu = Factor.NONE;
    private UnaryOperator<Node> inventory = node -> node;
    private UnaryOperator<Network> network = steady -> steady;
    private IntToDoubleFunction stolen = _ -> 0;
    private boolean countsBytes = true;
    private boolean glitching;
    private boolean mayStop;
    private RunLog log = RunLog.NONE;
    private Optional<Preset> own = Optional.empty();
    private Optional<Resumption> resumption = Optional.empty();
    private Observer listener = new Observer() {};

    /** How a run ended, and what it cost. */
    record Ending(RunRecord record, int steps, int stalledSteps, Set<Integer> pathsUsed, double seconds) {
        Verdict verdict() {
            return record.conclusion().verdict();
        }

        List<Finding> findings() {
            return record.conclusion().findings();
        }

        List<Finding> failures() {
            return findings().stream()
                    .filter(finding -> finding.severity() == Severity.FAIL)
                    .toList();
        }

        List<String> ids() {
            return findings().stream().map(Finding::id).toList();
        }

        List<String> notes() {
            return record.conclusion().notes();
        }

        List<Result> planned() {
            return record.results().stream().filter(row -> !row.probe()).toList();
        }

        long retestSteps() {
            return steps
                    - record.header().stages().stream()
                            .mapToLong(StagePlan::steps)
                            .sum();
        }

        List<String> hosts(HostStatus.Standing standing) {
            return record.conclusion().hosts().stream()
                    .filter(host -> host.status() == standing)
                    .map(HostStatus::host)
                    .toList();
        }
    }

    Simulation(String preset, Cluster cluster) {
        this.preset = preset;
        this.cluster = cluster;
    }

    Simulation running(Preset other) {
        own = Optional.of(other);
        return this;
    }

    Simulation with(Planted... planted) {
        faults.addAll(List.of(planted));
        return this;
    }

    Simulation flag(String key, Object value) {
        flags.put(key, value.toString());
        return this;
    }

    Simulation disturbed(Factor by) {
        disturbance = by;
        return this;
    }

    Simulation congested(Factor by) {
        underLoad = by;
        return this;
    }

    Simulation inGpuMemory(Factor by) {
        onGpu = by;
        return this;
    }

    Simulation delayed(Factor by) {
        latency = by;
        return this;
    }

    Simulation inventory(UnaryOperator<Node> change) {
        inventory = change;
        return this;
    }

    Simulation through(UnaryOperator<Network> change) {
        network = change;
        return this;
    }

    /** By rank, the share of its time that is stolen. */
    Simulation heldUp(IntToDoubleFunction share) {
        stolen = share;
        return this;
    }

    Simulation withoutCounters() {
        countsBytes = false;
        return this;
    }

    /** With {@link Glitches} drawn from the run's seed. */
    Simulation glitching() {
        glitching = true;
        return this;
    }

    /** An error that stops the run is what is being tested. */
    Simulation mayStop() {
        mayStop = true;
        return this;
    }

    Simulation logged(RunLog to) {
        log = to;
        return this;
    }

    Simulation afterStep(int steps, Consumer<SimulatedFabric> event) {
        afterSteps.put(steps, event);
        return this;
    }

    Simulation resuming(RunRecord earlier) {
        resumption = Optional.of(new Resumption(earlier));
        return this;
    }

    Simulation observedBy(Observer observer) {
        listener = observer;
        return this;
    }

    static Preset shipped(String name) {
        return PRESETS.computeIfAbsent(name, Presets::load);
    }

    Cluster cluster() {
        return cluster;
    }

    List<Planted> faults() {
        return faults;
    }

    Ending run(int seed) {
        flags.put("seed", Integer.toString(seed));
        Physics physics = new Physics(
                cluster,
                faults,
                new Physics.Conditions(disturbance, underLoad, latency, onGpu, stolen),
                countsBytes,
                new Random(seed));
        SimulatedFabric fabric = new SimulatedFabric(
                cluster.nodes(), rank -> inventory.apply(cluster.node(rank)), network.apply(physics));
        fabric.suffer(glitching ? Glitches.drawn(seed, cluster.nodes()) : Glitches.NONE);
        afterSteps.getOrDefault(0, _ -> {}).accept(fabric);
        Observer observer = new Observer() {
            @Override
            public void began(Header header) {
                listener.began(header);
            }

            @Override
            public void result(Result result) {
                listener.result(result);
            }

            @Override
            public void stepEnded() {
                listener.stepEnded();
                fabric.endStep();
                afterSteps.getOrDefault(fabric.steps(), _ -> {}).accept(fabric);
            }
        };
        Preset plan = own.orElseGet(() -> shipped(preset)).overriddenBy(Settings.of(flags, "--"));
        try (Coordinator coordinator = new Coordinator(fabric, log)) {
            RunRecord record = new Run(
                            plan,
                            plan.settings().isSet(FabricKeys.TOPOLOGY)
                                            || plan.settings().isSet(FabricKeys.EXPECT_CABLING)
                                    ? plan.topology()
                                    : cluster.topology(),
                            resumption,
                            coordinator,
                            observer)
                    .execute();
            record.conclusion().findings().forEach(finding -> FindingsTable.requireListed(finding.id()));
            String stopped = record.conclusion().stopped();
            if (stopped != null && !mayStop && !stopped.contains("interrupted")) {
                throw new AssertionError(this + ": " + stopped);
            }
            return new Ending(
                    record, fabric.steps(), fabric.stalledSteps(), fabric.pathsUsed(), fabric.nanoTime() / 1e9);
        }
    }

    @Override
    public String toString() {
        return preset + " " + flags + " on " + cluster + " with " + faults;
    }
}
