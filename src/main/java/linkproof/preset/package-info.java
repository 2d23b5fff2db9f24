/** Preset files and flags, turned into validated settings. */
@NullMarked
package linkproof.preset;

import org.jspecify.annotations.NullMarked;
