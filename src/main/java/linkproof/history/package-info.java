/** Runs over time: baselines, regressions and the age of findings, and the SQLite file that keeps them. */
@NullMarked
package linkproof.history;

import org.jspecify.annotations.NullMarked;
