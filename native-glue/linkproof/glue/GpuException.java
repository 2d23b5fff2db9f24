package linkproof.glue;

/** A GPU's driver is missing, or one of its calls failed. */
public final class GpuException extends RuntimeException {
    GpuException(String message) {
        super(message);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
