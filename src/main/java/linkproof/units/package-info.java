/** Quantities as users type and read them. */
@NullMarked
package linkproof.units;

import org.jspecify.annotations.NullMarked;
