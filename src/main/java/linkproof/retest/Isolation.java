package linkproof.retest;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import linkproof.fabric.Direction;
import linkproof.fabric.Port;
import linkproof.judge.Observation;
import linkproof.judge.References;
import linkproof.judge.Symptom;
import linkproof.locate.LinkCounts;
import linkproof.locate.StageAnalysis;
import linkproof.retest.Probes.Reach;
import linkproof.route.Layout;

/** Books the transfers that tell rival suspects apart: those that cross one suspect link and no other. */
final class Isolation {
    /** In a larger cluster, a rail that is bad throughout is not a few NICs that happen to be bad together. */
    private static final int MOST_NODES_TO_PROBE_ACROSS_RAILS = 5;

    /** One bad row may be a bad pair. */
    private static final int WITNESSES_TO_CONVICT = 2;

    /** Two bad rows over a cable are soon found by chance, if the routes are not what they are said to be. */
    private static final int WITNESSES_AGAINST_A_CABLE = 3;

    private static final int TRIES_OVER_A_CABLE = 4;
    private static final int MOST_CABLES_SEARCHED = 64;

    private static final int CONTROLS = 2;

    private final StageAnalysis analysis;
    private final Layout layout;
    private final RetestBudget budget;
    private final Probes probes;
    private int cablesSearched;

    private record Isolate(Symptom symptom, int link, Reach reach) {}

    private record IsolationControl() {}

    private record OverCable(Symptom symptom, int link) {}

    Isolation(StageAnalysis analysis, RetestBudget budget, Probes probes) {
        this.analysis = analysis;
        this.layout = analysis.layout();
        this.budget = budget;
        this.probes = probes;
    }

    void book() {
        for (Symptom symptom : List.of(Symptom.UNREACHABLE, Symptom.CORRUPT, Symptom.SLOW)) {
            for (int link : entangledLinks(symptom).toArray()) {
                if (layout.isOfANic(link)) {
                    isolate(symptom, link);
                } else if (layout.isOfACable(link)) {
                    isolateCable(symptom, link);
                } else {
                    isolateUplink(symptom, link);
                }
            }
        }
        new WithinTheLeaf(analysis, budget, probes).book();
        controlAcrossRails();
        lookBelowTheSpine();
    }

    /** Links that may be at fault, but that no bad row yet shows to be so by themselves. */
    private IntStream entangledLinks(Symptom symptom) {
        LinkCounts counts = analysis.counts(symptom);
        BitSet foreseen = new BitSet();
        analysis.explanation(symptom).faults().stream()
                .filter(fault -> analysis.foreseen(fault).isPresent())
                .flatMap(fault -> fault.rows().stream())
                .flatMapToInt(row -> Arrays.stream(counts.path(row.transfer())))
                .forEach(foreseen::set);
        BitSet links = new BitSet();
        counts.linksWithBadRows()
                .filter(link -> counts.isSuspect(link)
                        && witnesses(counts, link)
                                < (layout.isOfACable(link) ? WITNESSES_AGAINST_A_CABLE : WITNESSES_TO_CONVICT))
                .forEach(links::set);
        // What looks like one bad pair may be a NIC that broke just before the plan ended.
        analysis.explanation(symptom).unexplained().stream()
                .filter(Observation::retested)
                .flatMapToInt(row -> Arrays.stream(counts.path(row.transfer())))
                .filter(counts::hasNotWorkedSinceItFailed)
                .forEach(links::set);
        links.andNot(foreseen);
        return links.stream().filter(link -> !layout.isOfANic(link) || layout.inService(layout.port(link)));
    }

    /** The bad rows that only this link can explain, counted as far as matters. */
    private static long witnesses(LinkCounts counts, int link) {
        return counts.badOver(link)
                .filter(row -> counts.isolates(row.transfer(), link))
                .limit(WITNESSES_AGAINST_A_CABLE)
                .count();
    }

    private void isolate(Symptom symptom, int link) {
        if (probes.isBooked(link)) {
            return;
        }
        LinkCounts counts = analysis.counts(symptom);
        boolean small = layout.nodes().size() <= MOST_NODES_TO_PROBE_ACROSS_RAILS;
        for (Reach reach : List.of(Reach.SAME_RAIL, Reach.SAME_LEAF, Reach.OTHER_RAILS)) {
            Isolate question = new Isolate(symptom, link, reach);
            // With any partner at all, a pair within the leaf tells the NIC from the uplink.
            boolean anyPartner = reach == Reach.SAME_LEAF && !hasFailedWithinItsLeaf(symptom, link);
            int allowance = reach != Reach.OTHER_RAILS || small ? 2 : 0;
            if (budget.allows(question, allowance)
                    && probes.book(
                            link,
                            reach,
                            transfer -> (anyPartner || counts.isolates(transfer, link))
                                    && probes.isNews(symptom, transfer))) {
                budget.spend(question, allowance);
                return;
            }
        }
    }

    /** Other links that no row has crossed yet may come along, since a good reading clears them all. */
    private void isolateCable(Symptom symptom, int link) {
        LinkCounts counts = analysis.counts(symptom);
        if (!probes.isBooked(link) && budget.spend(new OverCable(symptom, link), TRIES_OVER_A_CABLE)) {
            probes.bookOverCable(
                    link,
                    counts.badOver(link)
                            .map(Observation::transfer)
                            .limit(cablesSearched++ < MOST_CABLES_SEARCHED ? 1 : 0),
                    transfer -> counts.isolates(transfer, link) && probes.isNews(symptom, transfer));
        }
    }

    /** A rail with two leaves cannot tell their uplinks apart, but a transfer to another rail crosses only one. */
    private void isolateUplink(Symptom symptom, int uplink) {
        LinkCounts counts = analysis.counts(symptom);
        if (witnesses(counts, uplink) > 0) {
            return;
        }
        for (Port port : layout.portsBehind(uplink)) {
            int link = Layout.direction(uplink) == Direction.SEND ? layout.out(port) : layout.in(port);
            if (!counts.isSuspect(link) && budget.spend(new Isolate(symptom, uplink, Reach.OTHER_RAILS), 2)) {
                probes.book(
                        link,
                        Reach.OTHER_RAILS,
                        transfer -> layout.crossesLeaves(transfer)
                                && counts.isolates(transfer, uplink)
                                && probes.isNews(symptom, transfer));
                return;
            }
        }
    }

    /** Where all probes across rails were slow, one between sound NICs shows whether that is by design. */
    private void controlAcrossRails() {
        LinkCounts counts = analysis.counts(Symptom.SLOW);
        if (!analysis.isFullSpeedAcrossRails()
                && analysis.rows().stream()
                        .anyMatch(row -> row.probe()
                                && layout.crossesRails(row.transfer())
                                && References.isMeasured(row.outcome()))
                && budget.spend(new IsolationControl(), 1)) {
            layout.nicLinks()
                    .filter(link -> !counts.isSuspect(link))
                    .limit(CONTROLS)
                    .forEach(link -> probes.book(
                            link,
                            Reach.OTHER_RAILS,
                            transfer -> counts.isolates(transfer, link) && probes.isNews(Symptom.SLOW, transfer)));
        }
    }

    private boolean hasFailedWithinItsLeaf(Symptom symptom, int link) {
        return analysis.counts(symptom).badOver(link).anyMatch(row -> !layout.crossesLeaves(row.transfer()));
    }

    /** Where every pair crosses leaves and all are slow, pairs within a leaf tell the spine from the nodes. */
    private void lookBelowTheSpine() {
        if (analysis.shortfall().isPresent()) {
            layout.nicLinks()
                    .filter(link ->
                            !probes.isBooked(link) && budget.spend(new Isolate(Symptom.SLOW, link, Reach.SAME_LEAF), 1))
                    .forEach(link -> probes.book(link, Reach.SAME_LEAF, probes::isUntried));
        }
    }
}
