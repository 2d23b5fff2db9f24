/** The commands and their options. */
@NullMarked
package linkproof.cli;

import org.jspecify.annotations.NullMarked;
