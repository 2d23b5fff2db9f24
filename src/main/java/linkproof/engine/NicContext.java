package linkproof.engine;

import java.util.Optional;
import linkproof.glue.Context;
import linkproof.glue.Region;
import org.jspecify.annotations.Nullable;

/**
 * A UCX context on one NIC, with all that is made from it. UCX fixes the number of lanes when the context is made, so a
 * transfer over other paths takes another. Only the NIC's thread uses it.
 */
final class NicContext implements AutoCloseable {
    final int lanes;
    final Connections connections;

    /** Where to read a byte to, if the other end must have answered before the first put. */
    final @Nullable Region greetingAnswer;

    private final Context context;
    private final BufferPool hostBuffers;
    private final BufferPool gpuBuffers;

    NicContext(DeviceRestriction pinning, int lanes, Optional<GpuSetup> gpus) {
        this.lanes = lanes;
        Context opened = new Context(pinning.contextSettings(lanes));
        context = opened;
        connections = new Connections(opened);
        gpus.ifPresent(setup -> setup.require(opened));
        greetingAnswer = pinning.mustHearFromThePeerFirst() ? opened.allocate(1) : null;
        hostBuffers = new BufferPool(opened::allocate);
        gpuBuffers = new BufferPool(bytes -> gpus.orElseThrow().allocate(opened, bytes));
    }

    BufferPool buffers(boolean onGpu) {
        return onGpu ? gpuBuffers : hostBuffers;
    }

    /** Call only when nothing can land in a lent buffer any longer. */
    void takeBackBuffers() {
        hostBuffers.takeBackAll();
        gpuBuffers.takeBackAll();
    }

    @Override
    public void close() {
        connections.worker().close();
        hostBuffers.close();
        gpuBuffers.close();
        if (greetingAnswer != null) {
            greetingAnswer.close();
        }
        context.close();
    }
}
