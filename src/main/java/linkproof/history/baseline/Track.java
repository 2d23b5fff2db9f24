package linkproof.history.baseline;

import java.util.List;
import linkproof.fabric.Direction;

/** What has a baseline: one direction of one NIC in one series. */
public record Track(Series series, NicName nic, Direction direction) {
    public static final List<Direction> DIRECTIONS = List.of(Direction.SEND, Direction.RECEIVE);

    public boolean isSending() {
        return direction == Direction.SEND;
    }

    public static Direction direction(boolean sending) {
        return sending ? Direction.SEND : Direction.RECEIVE;
    }
}
