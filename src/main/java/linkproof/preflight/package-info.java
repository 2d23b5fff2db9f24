/** What the inventory alone decides: which NICs to measure, on which rails, and what is already wrong with them. */
@NullMarked
package linkproof.preflight;

import org.jspecify.annotations.NullMarked;
