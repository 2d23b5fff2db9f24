package linkproof.retest;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import linkproof.route.Part;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/** Packs retests into few steps. Each goes into the first step in which all that it claims is free. */
final class StepPacker {
    private final List<List<Transfer>> steps = new ArrayList<>();
    private final Map<Part, BitSet> busy = new HashMap<>();
    private final Set<Transfer> booked = new HashSet<>();

    /** A transfer, and the parts that no other transfer of its step may claim. */
    record Booking(Transfer transfer, List<Part> claims) {
        /** Keeps each NIC to one transfer. */
        static Booking of(Transfer transfer) {
            return new Booking(transfer, List.of(new Part.OneNic(transfer.src()), new Part.OneNic(transfer.dst())));
        }

        /** Also keeps other suspects off a node, whose NICs share its bus and processors. */
        Booking sparing(int rank) {
            List<Part> more = new ArrayList<>(claims);
            more.add(new Part.OneNode(rank));
            return new Booking(transfer, more);
        }
    }

    int firstFreeStep(Booking booking) {
        BitSet taken = new BitSet();
        booking.claims().forEach(claim -> taken.or(busy.getOrDefault(claim, new BitSet(0))));
        return taken.nextClearBit(0);
    }

    boolean has(Transfer transfer) {
        return booked.contains(transfer);
    }

    void add(Booking booking) {
        if (booked.add(booking.transfer())) {
            int step = firstFreeStep(booking);
            if (step == steps.size()) {
                steps.add(new ArrayList<>());
            }
            steps.get(step).add(booking.transfer());
            booking.claims()
                    .forEach(claim ->
                            busy.computeIfAbsent(claim, _ -> new BitSet()).set(step));
        }
    }

    List<Step> steps() {
        return steps.stream().map(Step::new).toList();
    }
}
