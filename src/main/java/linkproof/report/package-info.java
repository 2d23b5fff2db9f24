/** Renderings of a run record, one class per format. */
@NullMarked
package linkproof.report;

import org.jspecify.annotations.NullMarked;
