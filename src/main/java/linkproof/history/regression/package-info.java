/** A run in the light of the past: what has dropped, and which findings are new, open or cleared. It touches no file. */
@NullMarked
package linkproof.history.regression;

import org.jspecify.annotations.NullMarked;
