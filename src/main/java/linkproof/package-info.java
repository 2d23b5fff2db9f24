/** What every other package shares: the refusal, the installed tree and the JSON conventions. */
@NullMarked
package linkproof;

import org.jspecify.annotations.NullMarked;
