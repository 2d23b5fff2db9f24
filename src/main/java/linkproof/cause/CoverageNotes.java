package linkproof.cause;

import static linkproof.Words.count;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.fabric.Transport;
import linkproof.judge.References;
import linkproof.judge.Symptom;
import linkproof.locate.Evidence;
import linkproof.locate.ExaminedStage;
import linkproof.locate.LoadAnalysis;
import linkproof.locate.StageAnalysis;
import linkproof.preset.Keys;
import linkproof.preset.Measure;
import linkproof.preset.OperationKeys;
import linkproof.preset.Stage;
import linkproof.protocol.PathCount;
import linkproof.result.Header;
import linkproof.result.Result;
import linkproof.retest.MorePaths;
import linkproof.route.Layout;
import linkproof.route.Part;
import linkproof.schedule.Pairs;
import linkproof.schedule.Pattern;

/** The sentences that say what a verdict does and does not cover. */
final class CoverageNotes {
    private static final String MEASURED_AGAIN =
            "The first readings were evenly slow, so the pairs were measured again over " + PathCount.MOST
                    + " paths. With --paths " + PathCount.MOST + " they would be measured only once.";

    private CoverageNotes() {}

    static List<String> on(Evidence evidence, Layout layout, List<ExaminedStage> stages) {
        List<String> notes = new ArrayList<>();
        for (ExaminedStage examination : stages) {
            StageAnalysis stage = examination.analysis();
            String prefix =
                    evidence.stages().size() > 1 ? "Stage " + stage.stage().name() + ": " : "";
            Stream.of(
                            examination
                                    .load()
                                    .flatMap(LoadAnalysis::whyUnjudged)
                                    .or(() -> judged(stage))
                                    .filter(_ -> isAtItsLargestSize(examination.stage(), evidence)),
                            MorePaths.haveCured(evidence, stage)
                                    ? Optional.of(MEASURED_AGAIN)
                                    : IntermittenceNotes.recoveries(examination),
                            covered(stage),
                            IntermittenceNotes.chanceOfAMiss(stage))
                    .flatMap(Optional::stream)
                    .forEach(note -> notes.add(prefix + note));
        }
        evidence.stages()
                .getFirst()
                .settings()
                .find(OperationKeys.ONLY)
                .ifPresent(
                        hosts -> notes.add("Only " + Words.firstFew(hosts) + " and a few other nodes were measured."));
        List<String> unplaced = layout.ports().stream()
                .filter(port -> evidence.map().leaves().isKnown() && layout.leaf(port) == Part.ANY)
                .map(port -> layout.end(port).toString())
                .toList();
        if (!unplaced.isEmpty()) {
            notes.add("The topology gives no switch for " + Words.firstFew(unplaced) + ".");
        }
        return notes.stream().distinct().toList();
    }

    private static boolean isAtItsLargestSize(Stage sized, Evidence evidence) {
        return evidence.stages().stream()
                .anyMatch(stage -> stage.name().equals(sized.name())
                        && sized.sizes().contains(stage.sizes().getLast()));
    }

    private static Optional<String> judged(StageAnalysis stage) {
        References references = stage.references();
        if (references.areTooShort()) {
            return Optional.of(
                    "These figures are no bandwidths: most transfers were too short, and timed mainly their start-up. Give more --iterations, a larger size, or a --duration instead.");
        }
        if (stage.stage().measure() == Measure.LATENCY) {
            return Optional.of(
                            references.judgesSpeed()
                                    ? "Only relative latency was judged, with a wide margin; --max-latency would set a limit."
                                    : "Latency was not judged; --max-latency or --tolerance would judge it.")
                    .filter(_ -> !stage.stage().settings().isSet(Keys.MAX_LATENCY));
        }
        if (!references.judgesSpeed()) {
            return Optional.of(Diagnosis.SPEED_NOT_JUDGED);
        }
        if (stage.stage().isJudgedUnasked()) {
            return Optional.of("With no limit given, a pair is slow only under "
                    + Words.percent(1 - stage.stage().tolerance()) + " of its peers"
                    + (references.judgedPortRate() ? ", or far below its port's rate" : "")
                    + "; --tolerance or --min-bandwidth would judge more closely.");
        }
        if (references.judgedPortRate()
                || stage.stage().name().endsWith(Header.StagePlan.LINKS)
                || stage.stage().settings().isSet(Keys.MIN_BANDWIDTH)) {
            return Optional.empty();
        }
        return stage.rows().stream()
                .filter(stage::passes)
                .findFirst()
                .map(row -> "Only relative speed was judged, since " + whyRelative(stage.layout(), row)
                        + "; --min-bandwidth would catch an evenly slow fabric.");
    }

    private static String whyRelative(Layout layout, Result row) {
        if (layout.nic(row.src().port()).software()) {
            return row.transport() == Transport.RDMA
                    ? "Soft-RoCE has no true port rate"
                    : "virtual interfaces have no true port rate";
        }
        return layout.nic(row.src().port()).rateBitsPerSecond() == null
                ? "the ports' rate is unknown"
                : "messages under 1M need not reach a port's rate";
    }

    private static Optional<String> covered(StageAnalysis stage) {
        Layout layout = stage.layout();
        if (stage.stage().settings().isSet(OperationKeys.ONLY)) {
            return Optional.empty();
        }
        if (stage.stage().pattern() != Pattern.PARTNERS
                || stage.stage().measure() == Measure.LATENCY
                || stage.stage().name().endsWith(Header.StagePlan.LINKS)
                || layout.ports().isEmpty()) {
            return Optional.empty();
        }
        int[] partners = new int[layout.linkCount()];
        long tried = 0;
        for (Result row : stage.rows()) {
            if (!Symptom.untried(row.outcome())) {
                partners[layout.out(row.src().port())]++;
                partners[layout.in(row.dst().port())]++;
                tried++;
            }
        }
        IntSummaryStatistics each = layout.ports().stream()
                .flatMapToInt(port -> IntStream.of(partners[layout.out(port)], partners[layout.in(port)]))
                .summaryStatistics();
        long nodes = layout.nodes().size();
        long possible = nodes * (nodes - 1) * layout.rails() * layout.rails();
        boolean alongRails = stage.stage().settings().get(Keys.PAIRS) == Pairs.RAIL;
        return Optional.of(
                "Each NIC in service was tried with " + (each.getMin() == each.getMax() ? "" : each.getMin() + " to ")
                        + count(each.getMax(), "partner") + " in each direction"
                        + (alongRails ? ", planned along its rail" : "") + ": " + tried + " of "
                        + count(possible, "directed pair")
                        + (tried < possible ? "; a fault of one untested pair needs nicp2p." : "."));
    }
}
