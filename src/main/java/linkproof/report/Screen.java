package linkproof.report;

/** Where a report is shown: how many characters fit on a line, and whether it takes colour. */
public record Screen(int columns, boolean coloured) {
    /** A file or a pipe. */
    public static final Screen NONE = new Screen(Integer.MAX_VALUE, false);

    /** Whether a person reads it as it comes. Anything else may be read by a script, and keeps its layout. */
    boolean isTerminal() {
        return columns != NONE.columns;
    }
}
