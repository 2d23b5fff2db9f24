package linkproof.report;

/** Where a report is shown: how many characters fit on a line, and whether it takes colour. */
public record Screen(int columns, boolean coloured) {
    /** A file or a pipe. */
    public static final Screen NONE = new Screen(Integer.MAX_VALUE, false);
}
