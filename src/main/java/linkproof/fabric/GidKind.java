package linkproof.fabric;

import org.jspecify.annotations.Nullable;

/** The kind of address behind a RoCE GID, from the least useful to the one that UCX prefers. */
public enum GidKind {
    NONE("no address"),
    LINK_LOCAL("only a link-local address"),
    IPV6("an IPv6 address"),
    IPV4("an IPv4 address");

    private final String words;

    GidKind(String words) {
        this.words = words;
    }

    public static GidKind of(@Nullable String gid) {
        if (gid == null) {
            return NONE;
        }
        return gid.startsWith("0000:0000:0000:0000:0000:ffff:") ? IPV4 : gid.startsWith("fe80:") ? LINK_LOCAL : IPV6;
    }

    @Override
    public String toString() {
        return words;
    }
}
