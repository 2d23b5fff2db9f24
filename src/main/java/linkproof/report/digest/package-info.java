/** Millions of rows boiled down to what dashboards show: a standing and a few figures for each NIC. */
@NullMarked
package linkproof.report.digest;

import org.jspecify.annotations.NullMarked;
