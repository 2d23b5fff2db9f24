package linkproof.route;

import org.jspecify.annotations.Nullable;

/**
 * Why the routes between leaves are not known.
 *
 * @param example what showed it, where one case does
 */
public record RouteDoubt(DoubtReason reason, @Nullable String example) {

    public enum DoubtReason {
        /** No trace crossed a router, and no forwarding tables were given. */
        NO_SOURCE,
        MUTE_SWITCHES,
        /** Traces of one pair took different ways. */
        VARYING,
        /** The traces fit no fabric. */
        INCONSISTENT,
        /** The traces could be those of switches that answer from the port by which the answer leaves. */
        ONE_SPINE,
        /** The tables do not fit the LIDs or the cables. */
        STALE_FILES,
        ADAPTIVE,
        /** The transfers behave as if they took other routes. */
        CONTRADICTED,
        /** Only the first of a transfer's paths is known. */
        SEVERAL_PATHS;

        public RouteDoubt doubt() {
            return new RouteDoubt(this, null);
        }
    }
}
