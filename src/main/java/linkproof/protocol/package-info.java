/** The messages that coordinator, agents and engines exchange, and the channel that carries them. */
@NullMarked
package linkproof.protocol;

import org.jspecify.annotations.NullMarked;
