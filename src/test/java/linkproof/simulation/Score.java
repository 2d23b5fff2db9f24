package linkproof.simulation;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import linkproof.finding.Finding;
import linkproof.simulation.Draw.Sort;
import linkproof.simulation.Simulation.Ending;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;

/** How well runs with planted faults were diagnosed. A list of suspects counts only where no measurement could have chosen, and a failing finding that fits no planted fault is a miss too. */
final class Score {
    enum Mark {
        NAMED,
        SUSPECTED,
        MISSED
    }

    private final Map<Sort, List<Mark>> marks = new EnumMap<>(Sort.class);
    private final List<String> mistakes = new ArrayList<>();
    private int wrongFindings;
    private int falsePasses;
    private int brokenHostsCalledGood;

    void add(Simulation simulation, Ending ending) {
        List<Finding> failures = ending.failures();
        boolean flawless = true;
        for (Planted fault : simulation.faults()) {
            Mark mark = mark(fault, failures);
            if (mark == Mark.SUSPECTED && !new Oracle(simulation.cluster(), simulation.faults(), fault).hasATwin()) {
                mark = Mark.MISSED;
            }
            marks.computeIfAbsent(Sort.of(fault), _ -> new ArrayList<>()).add(mark);
            flawless &= mark != Mark.MISSED;
            List<String> good = ending.hosts(Standing.GOOD);
            brokenHostsCalledGood += fault.ports(simulation.cluster())
                            .map(port -> Cluster.host(port.rank()))
                            .anyMatch(good::contains)
                    ? 1
                    : 0;
        }
        long wrong = failures.stream()
                .filter(finding ->
                        simulation.faults().stream().allMatch(fault -> mark(fault, List.of(finding)) == Mark.MISSED))
                .count();
        wrongFindings += (int) wrong;
        falsePasses += ending.verdict() == Verdict.FAIL && !failures.isEmpty() ? 0 : 1;
        if (!flawless || wrong > 0) {
            mistakes.add(simulation + "\n    found "
                    + failures.stream().limit(8).map(Score::brief).toList());
        }
    }

    private static String brief(Finding finding) {
        return finding.id() + " " + finding.direction()
                + (finding.switchPort() == null ? "" : " " + finding.switchPort())
                + (finding.suspects().isEmpty()
                        ? ""
                        : " "
                                + finding.suspects().stream()
                                        .map(suspect -> suspect.host() + "/" + suspect.nic())
                                        .toList())
                + " " + finding.suspectSwitches() + " " + finding.suspectRails();
    }

    private static Mark mark(Planted fault, List<Finding> findings) {
        List<Finding> alike = findings.stream().filter(fault::hasCauseOf).toList();
        if (alike.stream().anyMatch(fault::isNamedBy)) {
            return Mark.NAMED;
        }
        return alike.stream().anyMatch(fault::isSuspectedBy) ? Mark.SUSPECTED : Mark.MISSED;
    }

    long count(Mark mark) {
        return marks.keySet().stream().mapToLong(sort -> count(sort, mark)).sum();
    }

    long count(Sort sort, Mark mark) {
        return marks.getOrDefault(sort, List.of()).stream().filter(mark::equals).count();
    }

    long faults() {
        return marks.values().stream().mapToLong(List::size).sum();
    }

    /** Of the planted faults and the wrong findings together. */
    double shareRight() {
        return (double) (count(Mark.NAMED) + count(Mark.SUSPECTED)) / (faults() + wrongFindings);
    }

    int wrongFindings() {
        return wrongFindings;
    }

    int falsePasses() {
        return falsePasses;
    }

    int brokenHostsCalledGood() {
        return brokenHostsCalledGood;
    }

    List<String> mistakes() {
        return mistakes;
    }
}
