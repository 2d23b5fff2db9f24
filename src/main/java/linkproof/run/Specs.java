package linkproof.run;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import linkproof.fabric.Memory;
import linkproof.fabric.NicChoice;
import linkproof.fabric.Transport;
import linkproof.preset.Keys;
import linkproof.preset.Preset;
import linkproof.preset.Settings;
import linkproof.preset.Stage;
import linkproof.preset.Warmup;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.GpuSpec;
import linkproof.units.ByteSize;

/** Settings, as the ranks are told them. */
final class Specs {
    private static final long BYTES_IN_FLIGHT = 32 << 20;
    private static final int MOST_MESSAGES_IN_FLIGHT = 2048;
    private static final long SMALL_MESSAGE_BYTES = 64 << 10;
    private static final Duration SHORTEST_START_TIMEOUT = Duration.ofSeconds(60);

    private Specs() {}

    static NicChoice nics(Settings settings) {
        return new NicChoice(
                settings.get(Keys.TRANSPORT),
                settings.find(Keys.NICS).orElse(List.of()),
                settings.find(Keys.EXCLUDE_NICS).orElse(List.of()),
                settings.find(Keys.GID_INDEX).orElse(-1),
                settings.find(Keys.NIC_FILTER).orElse(null),
                settings.find(Keys.NIC_PORT).orElse(null));
    }

    /** If one stage needs engines for small messages, all get them, which spares a restart. */
    static EngineSpec engine(Preset preset, Stage stage) {
        LongSummaryStatistics sizes = preset.stages().stream()
                .flatMap(each -> each.sizes().stream())
                .mapToLong(ByteSize::bytes)
                .summaryStatistics();
        return engine(
                stage.settings(),
                sizes.getMin(),
                preset.gpuMemory().map(kind -> gpu(kind, stage.settings(), sizes.getMax())));
    }

    /** For a survey with no stages. */
    static EngineSpec engine(Settings settings, long messageBytes) {
        return engine(
                settings,
                messageBytes,
                Optional.of(settings.get(Keys.MEMORY))
                        .filter(Memory::isOnGpu)
                        .map(kind -> gpu(kind, settings, messageBytes)));
    }

    private static GpuSpec gpu(Memory kind, Settings settings, long messageBytes) {
        return new GpuSpec(kind, settings.find(Keys.GPUS).orElse(List.of()), messageBytes);
    }

    private static EngineSpec engine(Settings settings, long smallestMessageBytes, Optional<GpuSpec> gpu) {
        Transport transport = settings.get(Keys.TRANSPORT);
        return new EngineSpec(
                transport,
                settings.get(Keys.PATHS),
                settings.find(Keys.GID_INDEX).orElse(null),
                settings.find(Keys.TRAFFIC_CLASS).orElse(null),
                settings.find(Keys.SERVICE_LEVEL).orElse(null),
                gpu.orElse(null),
                // Over TCP the kernel's work for each message dwarfs that of posting it.
                transport == Transport.RDMA && smallestMessageBytes < SMALL_MESSAGE_BYTES,
                Collections.max(List.of(SHORTEST_START_TIMEOUT, settings.get(Keys.JOIN_TIMEOUT))),
                settings.get(Keys.HEARTBEAT_TIMEOUT));
    }

    static FlowSpec flows(Stage stage) {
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
                settings.find(Keys.WINDOW).orElse(Math.clamp(BYTES_IN_FLIGHT / size, 2, MOST_MESSAGES_IN_FLIGHT)),
                warmup.time(),
                warmup.messages(),
                settings.find(Keys.DURATION).orElse(Duration.ZERO),
                settings.find(Keys.ITERATIONS).orElse(null),
                settings.get(Keys.STALL_TIMEOUT));
    }
}
