/** Runs the built command as users do: on this machine, on an emulated TCP fabric, or on Soft-RoCE in a guest. */
@NullMarked
package linkproof.testing;

import org.jspecify.annotations.NullMarked;
