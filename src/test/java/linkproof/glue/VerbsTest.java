package linkproof.glue;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class VerbsTest {
    @Test
    void aMissingLibraryOrDeviceHasNoMtu() {
        assertThat(Verbs.query("libibverbs-that-is-not-there.so.1", "mlx5_0:1")).isEmpty();
        assertThat(Verbs.query("no_such_device:1")).isEmpty();
        assertThat(Verbs.query("eth0")).isEmpty();
    }
}
