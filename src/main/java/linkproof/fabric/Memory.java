package linkproof.fabric;

import linkproof.Spelling;

/** Where a transfer's buffer lives. */
public enum Memory {
    HOST,
    CUDA,
    ROCM,
    /** CUDA or ROCm, whichever the node's GPUs take. */
    GPU;

    public boolean isOnGpu() {
        return this != HOST;
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}
