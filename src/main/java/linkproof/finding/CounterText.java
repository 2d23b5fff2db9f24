package linkproof.finding;

import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import linkproof.Words;

/** The words for what a NIC's own counters showed. */
record CounterText(Finding finding) {
    private static final String CHECK_THE_CABLE =
            " Clean and reseat its cable and transceivers, and replace them if it goes on.";

    String of(Figures.Errors errors) {
        return nic() + " had physical errors, which raised " + rises(errors.counters())
                + (errors.reachedItsCeiling() ? ", up to the counter's ceiling" : "") + ". "
                + (errors.errorsPerBit() == null
                        ? "It carried nothing meanwhile."
                        : String.format(
                                Locale.ROOT,
                                "That is %.1e for each bit that it carried; --max-error-rate is %.1e.",
                                errors.errorsPerBit(),
                                errors.limit()))
                + CHECK_THE_CABLE;
    }

    String of(Figures.Drops drops) {
        return nic()
                + String.format(
                        Locale.ROOT,
                        " dropped %.2g%% of its packets, against %.2g%% for its peers: ",
                        100 * drops.share(),
                        100 * drops.peersShare())
                + rises(drops.counters()) + ". Check its ring sizes and flow control, and the load on its node.";
    }

    String of(Figures.RoseBetweenRuns rise) {
        return "Since the run of " + rise.since().truncatedTo(ChronoUnit.SECONDS) + ", " + nic()
                + (finding.cause().equals("flapped")
                        ? " has lost its link "
                                + Words.count(
                                        rise.counters().values().iterator().next(), "time")
                                + ". Unless someone worked on it, check its cable, transceivers and switch port."
                        : " has had physical errors, which raised " + rises(rise.counters()) + "." + CHECK_THE_CABLE);
    }

    static String rises(Map<String, Long> counters) {
        return Words.firstFew(counters.entrySet(), rise -> rise.getKey() + " by " + rise.getValue());
    }

    private String nic() {
        return finding.host() + " " + finding.nic();
    }
}
