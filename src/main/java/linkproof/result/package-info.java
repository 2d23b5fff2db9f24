/** What a run planned and what it measured: its header, its rows and their attempts. */
@NullMarked
package linkproof.result;

import org.jspecify.annotations.NullMarked;
