package linkproof.result;

import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import linkproof.packing.Packer;
import linkproof.packing.Unpacker;

/** A list of rows that holds their bytes, and makes a row anew whenever one is asked for. */
final class PackedResults extends AbstractList<Result> implements RandomAccess {
    private static final int ROWS_PER_PAGE = 1024;
    private static final int USUAL_ROW_BYTES = 64;
    private static final int ROOM_IN_A_FULL_PAGE = 256;

    private final ResultPacking packing = new ResultPacking();
    private final List<RowPage> pages = new ArrayList<>();
    private int size;

    /** Rows side by side, with no gap. Each ends where the next one starts. */
    private static final class RowPage {
        final int[] starts = new int[ROWS_PER_PAGE + 1];
        byte[] bytes = new byte[0];
        int rows;

        void put(int row, ByteBuffer packed) {
            if (row == rows) {
                rows++;
                starts[rows] = starts[row];
            }
            int end = starts[row + 1];
            int growth = packed.limit() - (end - starts[row]);
            int needed = starts[rows] + growth;
            if (needed > bytes.length || row == ROWS_PER_PAGE - 1) {
                // A page that is full grows only by retests, so it keeps little room.
                int room = rows < ROWS_PER_PAGE ? needed : ROOM_IN_A_FULL_PAGE;
                bytes = Arrays.copyOf(bytes, Math.max(needed, starts[rows]) + room);
            }
            System.arraycopy(bytes, end, bytes, end + growth, starts[rows] - end);
            packed.get(bytes, starts[row], packed.limit());
            for (int later = row + 1; growth != 0 && later <= rows; later++) {
                starts[later] += growth;
            }
        }
    }

    @Override
    public Result get(int position) {
        RowPage page = pages.get(Objects.checkIndex(position, size) / ROWS_PER_PAGE);
        return packing.unpack(new Unpacker(page.bytes, page.starts[position % ROWS_PER_PAGE]));
    }

    @Override
    public int size() {
        return size;
    }

    /** Replaces a row, or at the position past the last, adds one. */
    void put(int position, Result row) {
        if (Objects.checkIndex(position, size + 1) == size && size++ % ROWS_PER_PAGE == 0) {
            pages.add(new RowPage());
        }
        Packer out = new Packer(0, USUAL_ROW_BYTES);
        packing.pack(row, out);
        pages.get(position / ROWS_PER_PAGE).put(position % ROWS_PER_PAGE, out.bytes());
    }
}
