/** Nodes, their NICs and the switches between them, as sysfs and the operator describe them. */
@NullMarked
package linkproof.fabric;

import org.jspecify.annotations.NullMarked;
