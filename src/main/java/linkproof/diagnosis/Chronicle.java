package linkproof.diagnosis;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.finding.Finding;
import linkproof.finding.FindingDraft;
import linkproof.finding.Severity;
import org.jspecify.annotations.Nullable;

/** The spells of trouble of one part: the few gravest in full, and a count of all. */
final class Chronicle {
    private static final int MOST_SPELLS_KEPT = 4;
    private static final Comparator<Spell> GRAVITY =
            Comparator.comparing(Spell::fails).thenComparing(Spell::trouble);

    private final Sufferer sufferer;
    private final List<Spell> kept = new ArrayList<>();
    private long untold;
    private @Nullable Spell ongoing;

    Chronicle(Sufferer sufferer) {
        this.sufferer = sufferer;
    }

    void add(Spell spell) {
        ongoing = ongoing == null ? spell : ongoing.followedBy(spell);
    }

    void recover() {
        if (ongoing != null && ongoing.isWorthTelling()) {
            kept.add(ongoing);
            if (kept.size() > MOST_SPELLS_KEPT) {
                kept.remove(kept.reversed().stream().min(GRAVITY).orElseThrow());
                untold++;
            }
        }
        ongoing = null;
    }

    /** A fault that the other findings name gets its times there, from the first chronicle that tells of it. */
    static List<Finding> addAll(Collection<Chronicle> chronicles, List<Finding> earlier, Instant stageBegan) {
        List<Finding> findings = new ArrayList<>(earlier);
        Set<Integer> timed = new HashSet<>();
        List<Chronicle> gravestFirst = chronicles.stream()
                .filter(chronicle -> !chronicle.spells().isEmpty())
                .sorted(Comparator.comparing(Chronicle::gravest, GRAVITY.reversed())
                        .thenComparing(chronicle -> chronicle.sufferer instanceof Sufferer.OnePair))
                .toList();
        for (Chronicle chronicle : gravestFirst) {
            OptionalInt named = IntStream.range(0, findings.size())
                    .filter(index -> chronicle.isToldBy(findings.get(index)))
                    .findFirst();
            if (named.isEmpty()) {
                timed.add(findings.size());
                findings.add(chronicle.finding(stageBegan));
            } else if (timed.add(named.getAsInt())) {
                findings.set(named.getAsInt(), findings.get(named.getAsInt()).adding(chronicle.times(stageBegan)));
            }
        }
        return findings;
    }

    /** A fault of a shared part, as the end of the stage found it, accounts for whatever had not recovered by then. */
    private boolean isToldBy(Finding finding) {
        boolean shared = finding.rank() == null && finding.src() == null && finding.kind() != Finding.Kind.PREFLIGHT;
        return finding.severity() == Severity.FAIL && (sufferer.isNamedBy(finding) || (shared && kept.isEmpty()));
    }

    private Finding finding(Instant stageBegan) {
        FindingDraft draft = sufferer.draft(gravest().cause());
        return (gravest().fails() ? draft : draft.warning())
                .saying(sufferer.name() + " did not hold up under load. " + times(stageBegan)
                        + " Check temperatures, cables and transceivers, and the logs of the nodes and switches then.");
    }

    private String times(Instant stageBegan) {
        return spells().stream().map(spell -> spell.sentence(stageBegan)).collect(Collectors.joining(" "))
                + (untold == 0 ? "" : " It had " + Words.count(untold, "other such episode") + ".");
    }

    private Spell gravest() {
        return spells().stream().max(GRAVITY).orElseThrow();
    }

    /** What never worked at all is no episode; its rows show it. */
    private List<Spell> spells() {
        return Stream.concat(
                        kept.stream(),
                        Stream.ofNullable(ongoing).filter(spell -> spell.hadWorked() && spell.isWorthTelling()))
                .toList();
    }
}
