/** Holds each reading to a reference, and turns rows into observations. */
@NullMarked
package linkproof.judge;

import org.jspecify.annotations.NullMarked;
