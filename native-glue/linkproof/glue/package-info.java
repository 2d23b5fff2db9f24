/** All JUCX and FFM code. JUCX owns UCX's objects; FFM posts operations and covers what JUCX lacks. */
@NullMarked
package linkproof.glue;

import org.jspecify.annotations.NullMarked;
