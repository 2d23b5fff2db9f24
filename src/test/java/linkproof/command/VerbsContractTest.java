package linkproof.command;

import linkproof.testing.TestFabric;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A run of six processes takes minutes in the guest, so the contract's faults are left to {@code make test-long}. */
@Tag("system")
class VerbsContractTest extends TransferContract {
    /** Every process shares one emulated CPU. */
    static final String GUEST_PATIENCE = "--join-timeout 5min --heartbeat-timeout 60s --stall-timeout 30s";

    @Override
    protected TestFabric build() {
        return TestFabric.softRoce(3, 2);
    }

    @Override
    protected String patience() {
        return GUEST_PATIENCE;
    }

    @Test
    @Tag("long")
    @Override
    void aPortThatIsDownKeepsItsRailAndCostsOnlyItsOwnPairs() {
        super.aPortThatIsDownKeepsItsRailAndCostsOnlyItsOwnPairs();
    }

    @Test
    @Tag("long")
    @Override
    void aLinkThatGoesDownInMidTransferIsNamedAndTheRestIsMeasured() {
        super.aLinkThatGoesDownInMidTransferIsNamedAndTheRestIsMeasured();
    }
}
