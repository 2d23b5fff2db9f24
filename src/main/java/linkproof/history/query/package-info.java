/** The answers of {@code linkproof history}. */
@NullMarked
package linkproof.history.query;

import org.jspecify.annotations.NullMarked;
