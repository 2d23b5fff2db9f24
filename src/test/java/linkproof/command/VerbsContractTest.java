package linkproof.command;

import linkproof.testing.InGuest;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.Tag;

/** Each run of six JVMs takes up to five minutes in the guest. {@link OneSidedVerbsTest} has a smaller one for CI. */
@InGuest
@Tag("long")
class VerbsContractTest extends TransferContract {
    /** Every process shares one emulated CPU. */
    static final String GUEST_PATIENCE = "--join-timeout 10min --heartbeat-timeout 60s --stall-timeout 30s";

    @Override
    protected TestFabric build() {
        return TestFabric.softRoce(3, 2);
    }

    @Override
    protected String patience() {
        return GUEST_PATIENCE;
    }
}
