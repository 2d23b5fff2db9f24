package linkproof.fabric;

import linkproof.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * One port of an RDMA device, or one network interface under TCP. What the node could not tell is null.
 *
 * @param name what users see and type: {@code mlx5_0}, {@code mlx5_0:2} on a card of two ports, or {@code eth0}
 * @param device what UCX calls it: {@code mlx5_0:1} or {@code eth0}
 * @param problem why it is not {@link State#UP}
 * @param identity equal on two ranks only if they hold the same NIC; null where ranks may share it
 * @param software true where the rate says nothing about speed, as on Soft-RoCE
 * @param address the IP address that TCP uses
 * @param linkDowns how often the link has gone down, so that a flap shows after the link is back
 * @param gpu the GPU whose memory it uses when asked to
 */
public record Nic(
        String name,
        String device,
        State state,
        @Nullable String problem,
        @Nullable String identity,
        boolean software,
        @Nullable Long rateBitsPerSecond,
        @Nullable String linkLayer,
        @Nullable Integer mtu,
        @Nullable String address,
        @Nullable String gid,
        @Nullable String guid,
        @Nullable String firmware,
        @Nullable Pcie pcie,
        @Nullable Integer numaNode,
        @Nullable Long linkDowns,
        @Nullable Gpu gpu) {

    /** Whether a NIC can be measured. One that cannot still keeps its rail position. */
    public enum State {
        UP,
        DOWN,
        /** Named, but not on this node. */
        ABSENT,
        /** Up, but UCX cannot open it, or it lacks the address or GID to use. */
        UNUSABLE,
        /** Up, but TCP from its address would leave by another interface. */
        MISROUTED;

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    /** A card's place on the PCIe bus and its link; speeds are gigatransfers a second on each lane. */
    public record Pcie(
            String address,
            @Nullable Integer width,
            @Nullable Integer maxWidth,
            @Nullable Double speed,
            @Nullable Double maxSpeed) {}

    /** A NIC of which only the name and state are known. */
    public static Nic named(String name, State state, @Nullable String problem) {
        return new Nic(
                name, name, state, problem, null, false, null, null, null, null, null, null, null, null, null, null,
                null);
    }

    public boolean isUp() {
        return state == State.UP;
    }

    public boolean isPresent() {
        return state != State.ABSENT;
    }

    public Nic outOfService(State newState, String why) {
        return with(newState, why, mtu, linkDowns, gpu);
    }

    public Nic withMtu(int activeMtu) {
        return with(state, problem, activeMtu, linkDowns, gpu);
    }

    public Nic withLinkDowns(long count) {
        return with(state, problem, mtu, count, gpu);
    }

    public Nic withGpu(Gpu chosen) {
        return with(state, problem, mtu, linkDowns, chosen);
    }

    private Nic with(
            State newState,
            @Nullable String newProblem,
            @Nullable Integer newMtu,
            @Nullable Long newLinkDowns,
            @Nullable Gpu newGpu) {
        return new Nic(
                name,
                device,
                newState,
                newProblem,
                identity,
                software,
                rateBitsPerSecond,
                linkLayer,
                newMtu,
                address,
                gid,
                guid,
                firmware,
                pcie,
                numaNode,
                newLinkDowns,
                newGpu);
    }
}
