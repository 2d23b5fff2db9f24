/** What to measure again before anything is accused. */
@NullMarked
package linkproof.retest;

import org.jspecify.annotations.NullMarked;
