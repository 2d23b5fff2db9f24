package linkproof.history;

import java.util.List;
import linkproof.fabric.Direction;

/** What has a baseline: one direction of one NIC in one series. */
record Track(Series series, NicName nic, Direction direction) {
    static final List<Direction> DIRECTIONS = List.of(Direction.SEND, Direction.RECEIVE);

    boolean isSending() {
        return direction == Direction.SEND;
    }

    static Direction direction(boolean sending) {
        return sending ? Direction.SEND : Direction.RECEIVE;
    }
}
