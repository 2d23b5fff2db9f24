package linkproof.testing;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The UCX versions that tests run on. Each is fetched into the user's cache on first use. */
public enum Ucx {
    V1_13_1("1.13.1"),
    V1_18_1("1.18.1"),
    V1_22_0("1.22.0");

    private final String version;
    private Path prefix;

    Ucx(String version) {
        this.version = version;
    }

    /** Holds bin/ and lib/. The libraries of 1.13.1 find each other only with lib/ in LD_LIBRARY_PATH. */
    public synchronized Path prefix() {
        if (prefix == null) {
            prefix = provide();
        }
        return prefix;
    }

    private Path provide() {
        return Path.of(
                this == V1_13_1
                        ? Linkproof.script("src/test/fabric/provide", "ucx")
                        : Linkproof.script("scripts/provide", "ucx=" + version));
    }

    /** LINKPROOF_UCX, and whatever else this version needs there. */
    public Map<String, String> environmentOn(TestFabric fabric) {
        var environment = new HashMap<>(Map.of("LINKPROOF_UCX", prefix().toString()));
        if (this != V1_22_0 && fabric.transport().equals("rdma")) {
            // Otherwise these drop the datagrams with which they connect over Soft-RoCE.
            environment.put("UCX_UD_VERBS_ETH_DGID_CHECK", "n");
        }
        return environment;
    }

    @Override
    public String toString() {
        return version;
    }
}
