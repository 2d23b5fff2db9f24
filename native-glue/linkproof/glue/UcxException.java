package linkproof.glue;

/** A UCX call that failed. */
public final class UcxException extends RuntimeException {
    UcxException(String call, Throwable cause) {
        super(call + ": " + cause.getMessage(), cause);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
