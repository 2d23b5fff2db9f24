package linkproof.history.baseline;

import java.util.Comparator;
import linkproof.fabric.End;
import org.jspecify.annotations.Nullable;

/** A NIC as it is known from run to run, whatever the rank of its host. */
public record NicName(String host, String nic) implements Comparable<NicName> {
    private static final Comparator<NicName> ORDER =
            Comparator.comparing(NicName::host).thenComparing(NicName::nic);

    public static NicName of(End end) {
        return new NicName(end.host(), end.nic());
    }

    /** A name that is null stands for any. */
    public boolean matches(@Nullable String someHost, @Nullable String someNic) {
        return (someHost == null || someHost.equals(host)) && (someNic == null || someNic.equals(nic));
    }

    /** Written out, since a record's own are several times slower in a process that has just started. */
    @Override
    public int hashCode() {
        return 1021 * host.hashCode() + nic.hashCode();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof NicName name && host.equals(name.host) && nic.equals(name.nic);
    }

    @Override
    public int compareTo(NicName other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return host + " " + nic;
    }
}
