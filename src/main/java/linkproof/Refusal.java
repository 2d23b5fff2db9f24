package linkproof;

/**
 * A reason not to measure: bad usage, a bad file or a failed precondition. The message is all that the user sees, so it
 * says what happened, where, and what to do.
 */
public final class Refusal extends RuntimeException {
    public Refusal(String message) {
        super(message);
    }

    public Refusal(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
