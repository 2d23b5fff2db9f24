package linkproof.run;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.Stream;
import linkproof.fabric.Memory;
import linkproof.fabric.NicChoice;
import linkproof.fabric.Transport;
import linkproof.preset.Keys;
import linkproof.preset.Measure;
import linkproof.preset.Preset;
import linkproof.preset.Settings;
import linkproof.preset.Stage;
import linkproof.preset.Warmup;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.GpuSpec;
import linkproof.record.Header.StagePlan;
import linkproof.record.Tuned;
import linkproof.tuning.Tuning;
import linkproof.units.ByteSize;

/** A preset's settings, as the ranks are told them. */
public final class Specs {
    private static final long SMALL_MESSAGE_BYTES = 64 << 10;
    private static final Duration SHORTEST_START_TIMEOUT = Duration.ofSeconds(60);

    private final Preset preset;
    private final Tuning tuning;

    /** Reads the tuning tables. */
    public Specs(Preset preset) {
        this.preset = preset;
        tuning = new Tuning(preset.settings());
    }

    public StagePlan recorded(Plan.Leg leg) {
        Stage stage = leg.stage();
        List<Tuned> tuned = stage.atEachSize().stream()
                .flatMap(sized -> tuned(sized).stream())
                .toList();
        return new StagePlan(
                stage.name(), stage.pattern().toString(), stage.inForce(), leg.steps(), leg.transfers(), tuned);
    }

    /** The plan's own, and what a reader must know about its tuning. */
    public List<String> notes(Plan plan) {
        List<Stage> sized = preset.stages().stream()
                .filter(Specs::isTuned)
                .flatMap(stage -> stage.atEachSize().stream())
                .toList();
        return Stream.concat(plan.notes().stream(), tuning.gaps(sized).stream()).toList();
    }

    private Optional<Tuned> tuned(Stage sized) {
        return Optional.of(sized).filter(Specs::isTuned).map(tuning::applyTo);
    }

    /** A ping-pong has one message in flight, and nothing to tune. */
    private static boolean isTuned(Stage stage) {
        return stage.measure() != Measure.LATENCY;
    }

    private int paths(Stage sized) {
        return tuned(sized)
                .map(Tuned::paths)
                .or(() -> sized.settings().find(Keys.PATHS))
                .orElse(1);
    }

    EngineSpec firstEngine() {
        return engine(preset.stages().getFirst().atEachSize().getFirst());
    }

    static NicChoice nics(Settings settings) {
        return new NicChoice(
                settings.get(Keys.TRANSPORT),
                settings.find(Keys.NICS).orElse(List.of()),
                settings.find(Keys.EXCLUDE_NICS).orElse(List.of()),
                settings.find(Keys.GID_INDEX).orElse(-1),
                settings.find(Keys.NIC_FILTER).orElse(null),
                settings.find(Keys.NIC_PORT).orElse(null));
    }

    /** For a stage of one size. If any stage needs engines for small messages, all get them, which spares a restart. */
    EngineSpec engine(Stage stage) {
        LongSummaryStatistics sizes = preset.stages().stream()
                .flatMap(each -> each.sizes().stream())
                .mapToLong(ByteSize::bytes)
                .summaryStatistics();
        return engine(
                stage.settings(),
                paths(stage),
                sizes.getMin(),
                preset.gpuMemory().map(kind -> gpu(kind, stage.settings(), sizes.getMax())));
    }

    /** For a survey with no stages. */
    static EngineSpec engine(Settings settings, long messageBytes) {
        return engine(
                settings,
                1,
                messageBytes,
                Optional.of(settings.get(Keys.MEMORY))
                        .filter(Memory::isOnGpu)
                        .map(kind -> gpu(kind, settings, messageBytes)));
    }

    private static GpuSpec gpu(Memory kind, Settings settings, long messageBytes) {
        return new GpuSpec(kind, settings.find(Keys.GPUS).orElse(List.of()), messageBytes);
    }

    private static EngineSpec engine(Settings settings, int paths, long smallestMessageBytes, Optional<GpuSpec> gpu) {
        Transport transport = settings.get(Keys.TRANSPORT);
        return new EngineSpec(
                transport,
                transport == Transport.RDMA ? paths : 1,
                settings.find(Keys.GID_INDEX).orElse(null),
                settings.find(Keys.TRAFFIC_CLASS).orElse(null),
                settings.find(Keys.SERVICE_LEVEL).orElse(null),
                gpu.orElse(null),
                // Over TCP the kernel's work for each message dwarfs that of posting it.
                transport == Transport.RDMA && smallestMessageBytes < SMALL_MESSAGE_BYTES,
                Collections.max(List.of(SHORTEST_START_TIMEOUT, settings.get(Keys.JOIN_TIMEOUT))),
                settings.get(Keys.HEARTBEAT_TIMEOUT));
    }

    /** For a stage of one size. */
    FlowSpec flows(Stage stage) {
        Optional<Tuned> tuned = tuned(stage);
        Settings settings = stage.settings();
        long size = settings.get(Keys.SIZE).bytes();
        Warmup warmup = settings.get(Keys.WARMUP);
        return new FlowSpec(
                switch (stage.measure()) {
                    case BANDWIDTH -> FlowSpec.Mode.ALONE;
                    case LATENCY -> FlowSpec.Mode.PING_PONG;
                    case LOAD -> FlowSpec.Mode.TOGETHER;
                },
                settings.get(Keys.OP),
                stage.memory(true).isOnGpu(),
                stage.memory(false).isOnGpu(),
                size,
                tuned.map(Tuned::window).orElse(1),
                tuned.map(Tuned::flushEvery).orElse(1),
                settings.get(Keys.TRANSPORT) == Transport.TCP ? paths(stage) : 1,
                warmup.time(),
                warmup.messages(),
                settings.find(Keys.DURATION).orElse(Duration.ZERO),
                settings.find(Keys.ITERATIONS).orElse(null),
                settings.get(Keys.STALL_TIMEOUT));
    }
}
