package linkproof.preflight;

import linkproof.finding.Finding;

/**
 * One thing that is wrong with one NIC.
 *
 * @param text what was seen, and what to check
 * @param mayBeTheRails whether the rail is at fault, and no host, where every NIC of it has this flaw
 */
record Flaw(Finding.Kind kind, String cause, String text, boolean mayBeTheRails) {
    static Flaw ofTheHost(String cause, String text) {
        return new Flaw(Finding.Kind.PREFLIGHT, cause, text, false);
    }

    static Flaw ofHostOrRail(String cause, String text) {
        return new Flaw(Finding.Kind.PREFLIGHT, cause, text, true);
    }

    Flaw duringTheRun() {
        return new Flaw(Finding.Kind.NIC, cause, text, mayBeTheRails);
    }
}
