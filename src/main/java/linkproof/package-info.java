/** What every other package shares: the refusal, the installed tree, the JSON conventions and earlier outputs. */
@NullMarked
package linkproof;

import org.jspecify.annotations.NullMarked;
