/** The coordinator, which drives steps, and the agent, which serves one rank and keeps its engine alive. */
@NullMarked
package linkproof.control;

import org.jspecify.annotations.NullMarked;
