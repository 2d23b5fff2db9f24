package linkproof.result;

import linkproof.Spelling;
import linkproof.fabric.Gpu;
import linkproof.fabric.Transport;
import org.jspecify.annotations.Nullable;

/** The GPUs of a transfer. An end whose buffer is in host memory has none. */
public record GpuUse(Copy copy, @Nullable Gpu src, @Nullable Gpu dst) {
    /** How the bytes get between a GPU and its NIC. */
    public enum Copy {
        GPUDIRECT,
        /** By way of host memory. */
        STAGED;

        /** Over RDMA, UCX stages only in its emulation, which the engine forbids. */
        public static Copy over(Transport transport) {
            return transport == Transport.RDMA ? GPUDIRECT : STAGED;
        }

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    @Override
    public String toString() {
        return (src == null ? "host" : src) + " -> " + (dst == null ? "host" : dst) + ", " + copy;
    }
}
