package linkproof.fabric;

import linkproof.Spelling;

/** What carries the bytes: reliable-connection verbs, or TCP sockets. */
public enum Transport {
    RDMA,
    TCP;

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}
