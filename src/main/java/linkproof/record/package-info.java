/** Results, findings and the verdict, and the run record that holds them. */
@NullMarked
package linkproof.record;

import org.jspecify.annotations.NullMarked;
