/** How ranks start and find the coordinator. */
@NullMarked
package linkproof.launch;

import org.jspecify.annotations.NullMarked;
