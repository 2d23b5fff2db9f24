/** The SQLite file and its tables. */
@NullMarked
package linkproof.history.store;

import org.jspecify.annotations.NullMarked;
