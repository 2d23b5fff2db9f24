package linkproof.glue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The bytes behind a {@link Region}, as this process reads and writes them. */
sealed interface Storage {
    long address();

    void write(long offset, MemorySegment data);

    /** The result may be reused by the next call. */
    MemorySegment read(long offset, long bytes);

    void free();

    /** Host memory, which UCX allocated and frees. */
    record OnHost(MemorySegment contents) implements Storage {
        @Override
        public long address() {
            return contents.address();
        }

        @Override
        public void write(long offset, MemorySegment data) {
            MemorySegment.copy(data, 0, contents, offset, data.byteSize());
        }

        @Override
        public MemorySegment read(long offset, long bytes) {
            return contents.asSlice(offset, bytes);
        }

        @Override
        public void free() {}
    }

    /** GPU memory, which only the driver can touch, by way of a small buffer in host memory. */
    final class OnGpu implements Storage {
        private final GpuDriver driver;
        private final long address;
        private MemorySegment staging = MemorySegment.NULL;

        OnGpu(GpuDriver driver, long bytes) {
            this.driver = driver;
            address = driver.allocate(bytes);
        }

        @Override
        public long address() {
            return address;
        }

        @Override
        public void write(long offset, MemorySegment data) {
            driver.copyIn(address + offset, staging(data.byteSize()).copyFrom(data), data.byteSize());
        }

        @Override
        public MemorySegment read(long offset, long bytes) {
            MemorySegment copy = staging(bytes);
            driver.copyOut(copy, address + offset, bytes);
            return copy;
        }

        @Override
        public void free() {
            driver.free(address);
        }

        private MemorySegment staging(long bytes) {
            if (staging.byteSize() < bytes) {
                staging = Arena.ofAuto().allocate(bytes);
            }
            return staging.asSlice(0, bytes);
        }
    }
}
