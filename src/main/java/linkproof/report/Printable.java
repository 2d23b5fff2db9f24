package linkproof.report;

import java.util.regex.Pattern;

/** Text from hosts and users, made safe to show: nothing in it can move the cursor, start a line or reorder one. */
public final class Printable {
    private static final Pattern HIDDEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private Printable() {}

    /** The text with each control character spelled out, as in {@code <1b>}. */
    public static String of(String text) {
        return isPlain(text)
                ? text
                : HIDDEN.matcher(text)
                        .replaceAll(hidden ->
                                "<" + Integer.toHexString(hidden.group().codePointAt(0)) + ">");
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }
}
