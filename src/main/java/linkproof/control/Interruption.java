package linkproof.control;

/** The operator stopped the run. The step under way is discarded. */
public final class Interruption extends RuntimeException {
    public Interruption() {
        super("interrupted", null, false, false);
    }
}
