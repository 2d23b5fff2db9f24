package linkproof.glue;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import org.openucx.jucx.ucp.UcpContext;
import org.openucx.jucx.ucp.UcpMemMapParams;
import org.openucx.jucx.ucp.UcpMemory;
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

    /** Allocates host memory and registers it. Clearing it keeps page faults out of a transfer, and its pages near this thread. */
    public Region allocate(long bytes) {
        UcpMemory memory = map(new UcpMemMapParams().allocate(), bytes, UcsConstants.MEMORY_TYPE.UCS_MEMORY_TYPE_HOST);
        MemorySegment contents = MemorySegment.ofAddress(memory.getAddress()).reinterpret(bytes);
        return new Region(memory, new Storage.OnHost(contents.fill((byte) 0)), bytes);
    }

    /** Allocates memory on the calling thread's GPU and registers it. */
    public Region allocate(long bytes, GpuDriver driver) {
        Storage storage = new Storage.OnGpu(driver, bytes);
        try {
            return new Region(
                    map(new UcpMemMapParams().setAddress(storage.address()), bytes, driver.ucxMemoryType()),
                    storage,
                    bytes);
        } catch (UcxException e) {
            storage.free();
            throw e;
        }
    }

    /** Whether this UCX was built for the driver's memory, and could load that part of itself. */
    public boolean supports(GpuDriver driver) {
        return (context.getMemoryTypesMask() & (1L << driver.ucxMemoryType())) != 0;
    }

    private UcpMemory map(UcpMemMapParams parameters, long bytes, int memoryType) {
        try {
            return context.memoryMap(parameters.setLength(bytes).setMemoryType(memoryType));
        } catch (org.openucx.jucx.UcxException e) {
            throw new UcxException("ucp_mem_map of " + bytes + " bytes", e);
        }
    }

    @Override
    public void close() {
        context.close();
    }
}
