/** Tables that give the window, flush interval and paths for each kind of transfer, and the measurements behind them. */
@NullMarked
package linkproof.tuning;

import org.jspecify.annotations.NullMarked;
