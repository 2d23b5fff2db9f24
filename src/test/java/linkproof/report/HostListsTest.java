package linkproof.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import linkproof.record.HostStatus;
import linkproof.record.HostStatus.Standing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostListsTest {
    @TempDir
    private Path folder;

    @Test
    void aHostIsListedOnceAtItsWorstAndAnInconclusiveOneInNeitherList() throws IOException {
        List<HostStatus> hosts = List.of(
                new HostStatus("node0", Standing.GOOD),
                new HostStatus("node1", Standing.INCONCLUSIVE),
                new HostStatus("node2", Standing.BAD),
                new HostStatus("node2", Standing.GOOD),
                new HostStatus("node3\nnode0", Standing.BAD));
        HostLists.write(hosts, Standing.GOOD, folder.resolve("good"));
        HostLists.write(hosts, Standing.BAD, folder.resolve("bad"));

        assertThat(Files.readString(folder.resolve("good"))).isEqualTo("node0\n");
        assertThat(Files.readString(folder.resolve("bad"))).isEqualTo("node2\nnode3<a>node0\n");
    }

    @Test
    void noStaleListSurvives() throws IOException {
        Path bad = Files.writeString(folder.resolve("bad"), "node7\n");
        HostLists.write(List.of(new HostStatus("node7", Standing.GOOD)), Standing.BAD, bad);

        assertThat(bad).isEmptyFile();
    }
}
