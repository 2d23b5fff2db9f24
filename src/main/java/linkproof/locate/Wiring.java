package linkproof.locate;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import linkproof.fabric.Port;
import linkproof.judge.Symptom;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.result.Status;
import linkproof.route.Layout;
import linkproof.schedule.Transfer;

/**
 * Who can reach whom. NICs that exchanged bytes, directly or through others, form an island, and the island with most
 * of a rail's NICs is that rail's home. Rails with different homes are isolated, and a NIC that lives in the home of
 * another rail is plugged into that rail.
 */
public final class Wiring {
    private static final int NOWHERE = -1;

    private final Layout layout;
    private final int[] parent;
    private final int[] islandSize;
    private final int[] homeOfRail;
    private final Map<IslandOnRail, Integer> members = new HashMap<>();
    private final BitSet failedOnOwnRail = new BitSet();
    private final Map<Port, Integer> miswired = new TreeMap<>();
    private final Set<Gap> gaps = new HashSet<>();

    private record IslandOnRail(int island, int rail) {}

    /** Two rails, whichever way the bytes go. */
    public record Gap(int lowerRail, int higherRail) {
        public static Gap of(Transfer transfer) {
            int one = transfer.src().rail();
            int other = transfer.dst().rail();
            return new Gap(Math.min(one, other), Math.max(one, other));
        }
    }

    Wiring(Layout layout, Rows rows) {
        this.layout = layout;
        parent = IntStream.range(0, layout.portCount()).toArray();
        islandSize = new int[parent.length];
        homeOfRail = new int[layout.rails()];
        Arrays.fill(homeOfRail, NOWHERE);
        Rows.Selection unreachable = rows.selection();
        for (int position = 0; position < rows.size(); position++) {
            Result row = rows.get(position);
            join(row);
            if (row.status() == Status.UNREACHABLE) {
                unreachable.add(position);
            }
        }
        if (rows.stream().anyMatch(row -> Symptom.delivered(row.outcome()))) {
            findHomes();
            layout.ports().stream()
                    .filter(port -> failedOnOwnRail.get(layout.index(port)))
                    .forEach(this::locate);
            findGaps(rows, unreachable.rows());
        }
    }

    private void join(Result row) {
        if (Symptom.delivered(row.outcome()) || row.attempts().stream().anyMatch(Symptom::delivered)) {
            parent[island(row.src().port())] = island(row.dst().port());
        } else if (row.status() == Status.UNREACHABLE
                && !layout.crossesRails(row.transfer())
                && layout.inService(row.transfer())) {
            failedOnOwnRail.set(layout.index(row.src().port()));
            failedOnOwnRail.set(layout.index(row.dst().port()));
        }
    }

    private int island(Port port) {
        int at = layout.index(port);
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }

    private void findHomes() {
        for (Port port : layout.ports()) {
            islandSize[island(port)]++;
            members.merge(new IslandOnRail(island(port), port.rail()), 1, Integer::sum);
        }
        for (Port port : layout.ports()) {
            int island = island(port);
            int home = homeOfRail[port.rail()];
            int lead = members(island, port.rail()) - members(home, port.rail());
            if (islandSize[island] > 1 && (lead > 0 || (lead == 0 && islandSize[island] > islandSize[home]))) {
                homeOfRail[port.rail()] = island;
            }
        }
    }

    private int members(int island, int rail) {
        return members.getOrDefault(new IslandOnRail(island, rail), 0);
    }

    private void locate(Port port) {
        int island = island(port);
        int[] railsAtHome = IntStream.range(0, layout.rails())
                .filter(rail -> rail != port.rail() && homeOfRail[rail] == island)
                .toArray();
        // An island that several other rails share is a routed fabric, where any socket reaches any rail.
        if (railsAtHome.length != 1) {
            return;
        }
        Port displaced = new Port(port.rank(), railsAtHome[0]);
        boolean alone = members(island, port.rail()) == 1;
        boolean swapped = isStray(displaced);
        // The only NIC of its rail to reach anyone makes that island the rail's home, though the rail is dead.
        boolean misplaced = isHome(port) ? alone && swapped && members(island, displaced.rail()) > 1 : alone || swapped;
        if (misplaced) {
            miswired.put(port, displaced.rail());
            if (swapped) {
                miswired.putIfAbsent(displaced, port.rail());
            }
        }
    }

    private void findGaps(Rows rows, Rows unreachable) {
        List<Result> failed = unreachable.where(row -> joinsTwoHomes(row.transfer()));
        // One failure may be one blocked pair.
        if (failed.size() > 1) {
            failed.forEach(row -> gaps.add(Gap.of(row.transfer())));
            rows.stream()
                    .filter(row -> Symptom.delivered(row.outcome())
                            && !miswired.containsKey(row.src().port())
                            && !miswired.containsKey(row.dst().port()))
                    .forEach(row -> gaps.remove(Gap.of(row.transfer())));
        }
    }

    boolean isHome(Port port) {
        return layout.inService(port) && island(port) == homeOfRail[port.rail()];
    }

    /** On a rail where nothing has passed yet, any NIC may be the one that is plugged in rightly. */
    public boolean mayBeHome(Port port) {
        return isHome(port) || homeOfRail[port.rail()] == NOWHERE;
    }

    /** Whether a NIC failed on its own rail and has not been seen to reach the bulk of it. */
    public boolean isStray(Port port) {
        return failedOnOwnRail.get(layout.index(port)) && !isHome(port);
    }

    /** Whether both ends work on their own rails, and nothing has been seen to pass between those. */
    public boolean joinsTwoHomes(Transfer transfer) {
        return isHome(transfer.src()) && isHome(transfer.dst()) && island(transfer.src()) != island(transfer.dst());
    }

    public boolean railsReachEachOther(Transfer transfer) {
        int home = homeOfRail[transfer.src().rail()];
        return miswired.isEmpty()
                && home != NOWHERE
                && home == homeOfRail[transfer.dst().rail()];
    }

    public Set<Gap> gaps() {
        return gaps;
    }

    public boolean crossesAGap(Transfer transfer) {
        return !gaps.isEmpty()
                && gaps.contains(Gap.of(transfer))
                && pluggedInto(transfer.src()) != pluggedInto(transfer.dst());
    }

    /** Each miswired NIC, with the rail that it is plugged into. */
    public Map<Port, Integer> miswired() {
        return miswired;
    }

    public boolean isCutByMiswiring(Transfer transfer) {
        return (miswired.containsKey(transfer.src()) || miswired.containsKey(transfer.dst()))
                && pluggedInto(transfer.src()) != pluggedInto(transfer.dst());
    }

    private int pluggedInto(Port port) {
        return miswired.getOrDefault(port, port.rail());
    }

    /** Where as many NICs of its rail agree with a miswired NIC as differ, those that differ: they may be the wrong ones. */
    public List<Port> equallyLikely(Port wrong) {
        boolean tied = !isHome(wrong)
                && islandSize[island(wrong)] > 1
                && members(island(wrong), wrong.rail()) == members(homeOfRail[wrong.rail()], wrong.rail());
        return tied
                ? layout.ports().stream()
                        .filter(port -> port.rail() == wrong.rail() && isHome(port))
                        .toList()
                : List.of();
    }
}
