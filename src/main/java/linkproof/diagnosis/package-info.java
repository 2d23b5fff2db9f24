/** Pure functions from inventory and results to findings, and to what is worth measuring again. */
@NullMarked
package linkproof.diagnosis;

import org.jspecify.annotations.NullMarked;
