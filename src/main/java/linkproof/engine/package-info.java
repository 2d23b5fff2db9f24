/** The measuring process: a UCX context and a thread for each NIC. */
@NullMarked
package linkproof.engine;

import org.jspecify.annotations.NullMarked;
