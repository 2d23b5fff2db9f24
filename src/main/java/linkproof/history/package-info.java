/** Runs over time, and what changes a history: taking a run in, accepting a new normal and pruning. */
@NullMarked
package linkproof.history;

import org.jspecify.annotations.NullMarked;
