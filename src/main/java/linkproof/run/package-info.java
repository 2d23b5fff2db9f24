/** One whole run: survey, measure, retest and conclude. */
@NullMarked
package linkproof.run;

import org.jspecify.annotations.NullMarked;
