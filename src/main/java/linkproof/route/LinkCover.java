package linkproof.route;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.schedule.ListedTransfers;
import linkproof.schedule.Schedule;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/**
 * Chooses among the candidates so that each NIC has its partners, each link is crossed, and no two flows of a step share a
 * link. Each step takes the transfers that do the most for what is still lacking, as many as fit.
 */
public final class LinkCover {

    private static final int CROSSINGS = 2;

    /** Each takes one of an unknown number of cables. */
    private static final int CROSSINGS_OF_A_BUNDLE = 8;

    private static final int WORTH_OF_A_FIRST_CROSSING = 24;
    private static final int WORTH_OF_A_CROSSING = 6;
    private static final int WORTH_OF_A_PARTNER = 8;

    private final Layout layout;
    private final List<CoveringTransfer> choices = new ArrayList<>();

    /** By the link of a NIC or of a cable, as the layout numbers them: how many more transfers are to cross it. */
    private final int[] lacking;

    /** The links that none has crossed yet; of NICs, none within their leaves, which is what tells a NIC from the links above it. */
    private final BitSet fresh = new BitSet();

    /** A candidate, with the links that it fills, those that its acknowledgements need free, and those that it is a test of. */
    private static final class CoveringTransfer {
        final Transfer transfer;
        final int[] data;
        final int[] acks;
        final int[] tests;
        final boolean withinALeaf;
        final boolean required;

        CoveringTransfer(Layout layout, Transfer transfer, int[] tests, boolean required) {
            this.transfer = transfer;
            this.tests = tests;
            this.required = required;
            data = Crowding.data(layout, transfer);
            acks = Crowding.acks(layout, transfer);
            withinALeaf = layout.staysOnOneSwitch(transfer);
        }
    }

    private LinkCover(Layout layout, int partners, Set<Transfer> required) {
        this.layout = layout;
        lacking = new int[layout.linkCount()];
        fresh.set(0, lacking.length);
        layout.nicLinks().forEach(link -> lacking[link] = partners);
        for (int link = 0; link < 2 * layout.map().cables().size(); link++) {
            boolean bundle = layout.map().isAStandIn(link / 2)
                    && !layout.map().routes().cut().contains(link);
            lacking[layout.ofCables(link)] = bundle ? CROSSINGS_OF_A_BUNDLE : CROSSINGS;
        }
        List<Transfer> candidates = layout.map().routes().candidates().stream()
                .filter(layout::inService)
                .filter(transfer -> !layout.crossesRails(transfer))
                .toList();
        BitSet routed = new BitSet();
        candidates.stream()
                .filter(transfer -> layout.route(transfer) != null && cut(transfer).length == 0)
                .flatMapToInt(this::ends)
                .forEach(routed::set);
        candidates.forEach(
                transfer -> choices.add(new CoveringTransfer(layout, transfer, tests(transfer, routed), false)));
        required.forEach(transfer -> choices.add(new CoveringTransfer(layout, transfer, new int[0], true)));
        Collections.shuffle(choices, new Random(0));
    }

    /** The required transfers are those across rails that must run besides. */
    public static Schedule of(Layout layout, int partners, Set<Transfer> required) {
        LinkCover cover = new LinkCover(layout, partners, required);
        return new ListedTransfers(
                Stream.generate(cover::nextStep)
                        .takeWhile(step -> !step.transfers().isEmpty())
                        .toList(),
                1);
    }

    /** One that will probably stall tests only the link that stops it. One of unknown route serves only a NIC that has no other. */
    private int[] tests(Transfer transfer, BitSet routed) {
        int[] cut = cut(transfer);
        if (cut.length > 0 || layout.route(transfer) == null) {
            return IntStream.concat(Arrays.stream(cut), ends(transfer).filter(link -> !routed.get(link)))
                    .toArray();
        }
        return IntStream.concat(
                        ends(transfer),
                        Arrays.stream(Crowding.data(layout, transfer)).map(layout::ofCables))
                .toArray();
    }

    private int[] cut(Transfer transfer) {
        Set<Integer> cut = layout.map().routes().cut();
        return cut.isEmpty()
                ? RouteTable.WITHIN_A_SWITCH
                : Arrays.stream(layout.roundTrip(transfer))
                        .filter(layout::isCut)
                        .toArray();
    }

    private IntStream ends(Transfer transfer) {
        return IntStream.of(layout.out(transfer.src()), layout.in(transfer.dst()));
    }

    private Step nextStep() {
        choices.removeIf(choice -> worth(choice) == 0);
        long[] bestLast = IntStream.range(0, choices.size())
                .mapToLong(index -> (long) worth(choices.get(index)) << Integer.SIZE | index)
                .sorted()
                .toArray();
        BitSet nics = new BitSet();
        BitSet filled = new BitSet();
        BitSet acknowledging = new BitSet();
        Set<CoveringTransfer> taken = new LinkedHashSet<>();
        for (int place = bestLast.length - 1; place >= 0; place--) {
            CoveringTransfer choice = choices.get((int) bestLast[place]);
            int src = layout.index(choice.transfer.src());
            int dst = layout.index(choice.transfer.dst());
            if (!nics.get(src)
                    && !nics.get(dst)
                    && areFree(choice.data, filled)
                    && areFree(choice.data, acknowledging)
                    && areFree(choice.acks, filled)
                    && worth(choice) > 0) {
                nics.set(src);
                nics.set(dst);
                Arrays.stream(choice.data).forEach(filled::set);
                Arrays.stream(choice.acks).forEach(acknowledging::set);
                take(choice);
                taken.add(choice);
            }
        }
        choices.removeIf(taken::contains);
        return new Step(taken.stream()
                .map(choice -> choice.transfer)
                .sorted(Comparator.comparing(Transfer::src))
                .toList());
    }

    private static boolean areFree(int[] links, BitSet busy) {
        for (int link : links) {
            if (busy.get(link)) {
                return false;
            }
        }
        return true;
    }

    /** A NIC that has much left to do in either direction goes first, since it can be in only one transfer a step. */
    private int worth(CoveringTransfer choice) {
        int worth = choice.required ? WORTH_OF_A_FIRST_CROSSING : 0;
        for (int link : choice.tests) {
            if (layout.isOfANic(link)) {
                worth += lacking[link] == 0 ? 0 : WORTH_OF_A_PARTNER + 2 * lacking[link] + lacking[link ^ 1];
                worth += choice.withinALeaf && fresh.get(link) ? WORTH_OF_A_FIRST_CROSSING : 0;
            } else if (lacking[link] > 0) {
                worth += fresh.get(link) ? WORTH_OF_A_FIRST_CROSSING : WORTH_OF_A_CROSSING;
            }
        }
        return worth;
    }

    private void take(CoveringTransfer choice) {
        for (int link : choice.tests) {
            lacking[link] = Math.max(0, lacking[link] - 1);
            if (choice.withinALeaf || !layout.isOfANic(link)) {
                fresh.clear(link);
            }
        }
    }
}
