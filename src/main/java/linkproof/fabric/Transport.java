package linkproof.fabric;

import linkproof.Spelling;

/** What carries the bytes: reliable-connection verbs, TCP sockets, or shared memory. */
public enum Transport {
    RDMA,
    TCP,
    /** Only between the ranks of {@code --local}, where it stands in for TCP on the loopback interface. */
    SHM;

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}
