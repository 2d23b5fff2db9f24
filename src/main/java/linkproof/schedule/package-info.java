/** Patterns: pure functions from the cluster's shape to a lazy sequence of steps. */
@NullMarked
package linkproof.schedule;

import org.jspecify.annotations.NullMarked;
