/** Findings as data, and the one place where they are put into words. */
@NullMarked
package linkproof.finding;

import org.jspecify.annotations.NullMarked;
