/** The status of each host and NIC, and the verdict: pure functions of the rows, the findings and the incidents. */
@NullMarked
package linkproof.verdict;

import org.jspecify.annotations.NullMarked;
