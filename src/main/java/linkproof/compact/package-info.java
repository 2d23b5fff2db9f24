/** Lists without an object for each element, for millions of rows. {@code result.Rows} is the way to use them. */
@NullMarked
package linkproof.compact;

import org.jspecify.annotations.NullMarked;
