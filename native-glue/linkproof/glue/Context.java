package linkproof.glue;

import java.util.Map;
import org.openucx.jucx.ucp.UcpContext;
import org.openucx.jucx.ucp.UcpMemMapParams;
import org.openucx.jucx.ucp.UcpParams;
import org.openucx.jucx.ucs.UcsConstants;

/** A UCP context for one-sided operations. One thread owns it and all that is made from it, and closes it last. */
public final class Context implements AutoCloseable {
    private final UcpContext context;

    /** Opens a context with these UCP settings, named without their {@code UCX_} prefix, above the ambient ones. */
    public Context(Map<String, String> settings) {
        UcpParams parameters = new UcpParams().requestRmaFeature().requestWakeupFeature();
        settings.forEach(parameters::setConfig);
        try {
            context = new UcpContext(parameters);
        } catch (org.openucx.jucx.UcxException e) {
            throw new UcxException("ucp_init", e);
        }
    }

    public Worker newWorker() {
        return new Worker(context);
    }

    /** Allocates host memory and registers it. */
    public Region allocate(long bytes) {
        try {
            return new Region(context.memoryMap(new UcpMemMapParams()
                    .allocate()
                    .setLength(bytes)
                    .setMemoryType(UcsConstants.MEMORY_TYPE.UCS_MEMORY_TYPE_HOST)));
        } catch (org.openucx.jucx.UcxException e) {
            throw new UcxException("ucp_mem_map of " + bytes + " bytes", e);
        }
    }

    @Override
    public void close() {
        context.close();
    }
}
