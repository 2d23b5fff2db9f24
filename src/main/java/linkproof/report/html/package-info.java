/** The report as one web page. Its style and scripts are resources of this package. */
@NullMarked
package linkproof.report.html;

import org.jspecify.annotations.NullMarked;
