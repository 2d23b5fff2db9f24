package linkproof.protocol;

import java.time.Duration;
import linkproof.fabric.Transport;
import org.jspecify.annotations.Nullable;

/**
 * What an engine must know before it starts. An agent replaces its engine when this changes.
 *
 * @param mustStripe whether the user asked for several paths in some stage
 * @param gpu null for a run in host memory, which loads no GPU library
 * @param smallMessages whether posting, and not the wire, is likely to set the pace
 * @param startTimeout how long starting the process and opening its NICs may take
 */
public record EngineSpec(
        Transport transport,
        boolean mustStripe,
        @Nullable Integer gidIndex,
        @Nullable Integer trafficClass,
        @Nullable Integer serviceLevel,
        @Nullable GpuSpec gpu,
        boolean smallMessages,
        Duration startTimeout,
        Duration heartbeatTimeout) {}
