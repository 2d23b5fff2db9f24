/** From observations to the fewest parts that explain them. */
@NullMarked
package linkproof.locate;

import org.jspecify.annotations.NullMarked;
