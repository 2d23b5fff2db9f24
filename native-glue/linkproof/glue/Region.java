package linkproof.glue;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.openucx.jucx.ucp.UcpMemory;

/**
 * Registered memory, off the heap or on a GPU. Data can land after a cancel, so close it only after every worker that
 * exposed it.
 */
public final class Region implements AutoCloseable {
    // ucp_request_param_t. UCX reads only the fields that the mask names, so a larger block suits every version.
    private static final long PARAMETERS_SIZE = 256;
    private static final long MEMORY_TYPE_OFFSET = 48;
    private static final long MEMH_OFFSET = 64;
    private static final int FIELD_MEMORY_TYPE = 1 << 6;
    private static final int FIELD_MEMH = 1 << 8;

    private final UcpMemory memory;
    private final Storage storage;
    private final long address;
    private final long size;
    private final MemorySegment parameters = Arena.ofAuto().allocate(PARAMETERS_SIZE, Long.BYTES);
    private final byte[] key;

    Region(UcpMemory memory, Storage storage, long size) {
        this.memory = memory;
        this.storage = storage;
        this.size = size;
        address = storage.address();
        key = Buffers.bytes(memory.getRemoteKeyBuffer());
        parameters.set(JAVA_INT, 0, FIELD_MEMORY_TYPE | FIELD_MEMH);
        parameters.set(JAVA_INT, MEMORY_TYPE_OFFSET, memory.getMemType());
        parameters.set(JAVA_LONG, MEMH_OFFSET, memory.getNativeId());
    }

    public long address() {
        return address;
    }

    public long size() {
        return size;
    }

    /** What a peer needs, with {@link #address}, to reach this memory. */
    public byte[] key() {
        return key.clone();
    }

    /** For host memory only. */
    public byte get(long offset) {
        return ((Storage.OnHost) storage).contents().get(JAVA_BYTE, offset);
    }

    /** For host memory only. */
    public void set(long offset, byte value) {
        ((Storage.OnHost) storage).contents().set(JAVA_BYTE, offset, value);
    }

    /** Copies the first bytes of a block into this memory. */
    public void write(long offset, long[] block, long bytes) {
        storage.write(offset, MemorySegment.ofArray(block).asSlice(0, bytes));
    }

    /** Compares this memory with the first bytes of a block, and returns where in the block they differ, or -1. */
    public long mismatch(long offset, long[] block, long bytes) {
        return storage.read(offset, bytes).mismatch(MemorySegment.ofArray(block).asSlice(0, bytes));
    }

    /** The request parameters of an operation on this memory, which spare UCX a look-up for each message. */
    long parameters() {
        return parameters.address();
    }

    @Override
    public void close() {
        memory.close();
        storage.free();
    }
}
