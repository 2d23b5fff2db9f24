/** Bytes, numbers and lists without an object for each, for thousands of ranks and millions of rows. */
@NullMarked
package linkproof.compact;

import org.jspecify.annotations.NullMarked;
