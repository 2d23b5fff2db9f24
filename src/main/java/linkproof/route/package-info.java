/** The parts of a fabric, and those that each transfer crosses. */
@NullMarked
package linkproof.route;

import org.jspecify.annotations.NullMarked;
