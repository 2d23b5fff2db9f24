package linkproof.route;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/**
 * Packs transfers into few steps. Each goes into the first step in which all that it claims is free, and so are the links
 * of its route, if that is known.
 */
public final class StepPacker {

    /** Whatever lies between the leaves. */
    private static final Part SPINE = new Part.Spine(Part.ANY);

    private final Layout layout;
    private final List<List<Transfer>> steps = new ArrayList<>();
    private final Map<Object, BitSet> owned = new HashMap<>();
    private final Map<Object, BitSet> passed = new HashMap<>();

    /** The steps that cross the spine by routes that are known, and by others. One of the latter would cast doubt on all the former. */
    private final Map<Boolean, BitSet> byKnownRoutes = Map.of(true, new BitSet(), false, new BitSet());

    private final Set<Transfer> booked = new HashSet<>();

    /** A transfer, and the things that no other transfer of its step may claim. */
    public record Booking(Transfer transfer, List<Object> claims) {

        /** Keeps each NIC to one transfer. */
        public static Booking of(Transfer transfer) {
            return new Booking(transfer, List.of(new Part.OneNic(transfer.src()), new Part.OneNic(transfer.dst())));
        }

        /** Also keeps other suspects off a node, whose NICs share its bus and processors. */
        public Booking sparing(int rank) {
            return claiming(new Part.OneNode(rank));
        }

        public Booking sparingBothNodes() {
            return sparing(transfer.src().rank()).sparing(transfer.dst().rank());
        }

        public Booking claiming(Object thing) {
            return new Booking(
                    transfer, Stream.concat(claims.stream(), Stream.of(thing)).toList());
        }
    }

    public StepPacker(Layout layout) {
        this.layout = layout;
    }

    /** A booking that shares no link with any other. If its route is not known, nothing else may cross the spine. */
    public Booking undisturbed(Booking booking) {
        return layout.route(booking.transfer()) == null ? booking.claiming(SPINE) : booking;
    }

    public int firstFreeStep(Booking booking) {
        BitSet taken = new BitSet();
        Stream.concat(
                        own(booking).map(passed::get),
                        Stream.concat(own(booking), passing(booking.transfer())).map(owned::get))
                .filter(Objects::nonNull)
                .forEach(taken::or);
        if (!layout.staysOnOneSwitch(booking.transfer())) {
            taken.or(crossing(layout.route(booking.transfer()) == null));
        }
        return taken.nextClearBit(0);
    }

    public boolean has(Transfer transfer) {
        return booked.contains(transfer);
    }

    public void add(Booking booking) {
        if (booked.add(booking.transfer())) {
            int step = firstFreeStep(booking);
            if (step == steps.size()) {
                steps.add(new ArrayList<>());
            }
            steps.get(step).add(booking.transfer());
            if (!layout.staysOnOneSwitch(booking.transfer())) {
                crossing(layout.route(booking.transfer()) != null).set(step);
            }
            own(booking)
                    .forEach(claim ->
                            owned.computeIfAbsent(claim, _ -> new BitSet()).set(step));
            passing(booking.transfer())
                    .forEach(claim ->
                            passed.computeIfAbsent(claim, _ -> new BitSet()).set(step));
        }
    }

    public int stepCount() {
        return steps.size();
    }

    public List<Step> steps() {
        return steps.stream().map(Step::new).toList();
    }

    private BitSet crossing(boolean known) {
        return Objects.requireNonNull(byKnownRoutes.get(known));
    }

    private Stream<Object> own(Booking booking) {
        return Stream.concat(
                booking.claims().stream(),
                Arrays.stream(Crowding.data(layout, booking.transfer())).boxed());
    }

    /** What it can share with any transfer that does not claim it. */
    private Stream<Object> passing(Transfer transfer) {
        return Stream.concat(
                Stream.of(SPINE).filter(_ -> !layout.staysOnOneSwitch(transfer)),
                Arrays.stream(Crowding.acks(layout, transfer)).boxed());
    }
}
