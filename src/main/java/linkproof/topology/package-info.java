/** Which switch each NIC is plugged into, from the files that a site has. */
@NullMarked
package linkproof.topology;

import org.jspecify.annotations.NullMarked;
