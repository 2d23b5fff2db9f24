/** Numbers and text as few bytes, for control messages and for the rows of a run. */
@NullMarked
package linkproof.packing;

import org.jspecify.annotations.NullMarked;
