/** From located parts to findings: what is wrong with each, and the figures that show it. */
@NullMarked
package linkproof.cause;

import org.jspecify.annotations.NullMarked;
