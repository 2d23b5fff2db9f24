/** What a NIC reads from run to run, and what it should read. */
@NullMarked
package linkproof.history.baseline;

import org.jspecify.annotations.NullMarked;
