package linkproof.fabric;

import static linkproof.fabric.Transport.RDMA;
import static linkproof.fabric.Transport.TCP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import linkproof.Refusal;
import linkproof.fabric.Nic.State;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
    private final SysfsTree tree;

    SelectionTest(@TempDir Path root) {
        tree = new SysfsTree(root).cards("mlx5_10", "mlx5_2", "mlx5_1").card("mlx4_0", "0000:4b:00.0", 2);
        tree.virtualInterface("eth0", "10.0.0.1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                                    |             | mlx4_0:1 mlx4_0:2 mlx5_1 mlx5_2 mlx5_10
            mlx5_10 mlx5_1          |             | mlx5_10 mlx5_1
            mlx5_2:1 mlx4_0:2       |             | mlx5_2 mlx4_0:2
            mlx5_* mlx4_0:*         |             | mlx5_1 mlx5_2 mlx5_10 mlx4_0:1 mlx4_0:2
            *1                      |             | mlx5_1
            mlx?_[0-1]              |             | mlx4_0:1 mlx4_0:2 mlx5_1
            ibp* mlx5_1?            |             | mlx5_10
                                    | mlx4_0      | mlx5_1 mlx5_2 mlx5_10
                                    | *:1         | mlx4_0:2
            mlx5_*                  | mlx5_2:1 x  | mlx5_1 mlx5_10
            mlx4_0 mlx5_7           | *:2 mlx5_7  | mlx4_0:1
            """)
    void namesAndGlobsChooseTheRails(String include, String exclude, String expected) {
        assertThat(survey(include, exclude)).extracting(Nic::name).isEqualTo(words(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mlx5_1 mlx5_1:1  |         | names mlx5_1 twice
            mlx5_* mlx5_2    |         | names mlx5_2 twice
            mlx5_7 mlx5_7    |         | names mlx5_7 twice
            mlx4_0           |         | Name one of mlx4_0:1, mlx4_0:2
            mlx5_[0 1]       |         | a comma always starts the next name
            mlx5_{0 1}       |         | is not a glob
                             | mlx5_[  | is not a glob
            mlx5_[10-12]     |         | not a range of numbers
            *m*l*x*5*        |         | at most
            """)
    void aChoiceThatIsUnclearIsRefused(String include, String exclude, String message) {
        assertThatThrownBy(() -> survey(include, exclude))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(message);
    }

    @Test
    void aNamedNicThatIsAbsentKeepsItsPositionAndListsThoseThatExist() {
        List<Nic> nics = survey("mlx5_1 MLX5_2 mlx5_10", null);

        assertThat(nics).extracting(Nic::state).containsExactly(State.UP, State.ABSENT, State.UP);
        assertThat(nics.get(1).problem())
                .isEqualTo("The node's RDMA devices are mlx4_0:1, mlx4_0:2, mlx5_1, mlx5_2, mlx5_10.");
    }

    @Test
    void aNameIsNeverReadAsAPath() {
        assertThat(survey("../infiniband/mlx5_1", null)).extracting(Nic::state).containsExactly(State.ABSENT);
    }

    @Test
    void aNameOrGlobOfTheOtherTransportSaysWhichItNeeds() {
        assertThat(tree.survey(RDMA, "eth0").getFirst().problem()).contains("--transport tcp");
        assertThat(tree.survey(RDMA, "eth*").getFirst().problem()).contains("--transport tcp");
        assertThat(tree.survey(TCP, "mlx5_1").getFirst().problem()).contains("are eth0.", "--transport rdma");
    }

    @Test
    void aFilterMatchesWholeDeviceNamesAndAPortChoosesAmongTheirPorts() {
        NicChoice choice = new NicChoice(RDMA, List.of(), List.of(), -1, "mlx5_1|mlx4_.*", 1);
        assertThat(tree.inventory().survey(0, choice).nics())
                .extracting(Nic::name)
                .containsExactly("mlx4_0:1", "mlx5_1");
    }

    private List<Nic> survey(String include, String exclude) {
        return tree.inventory()
                .survey(0, new NicChoice(RDMA, words(include), words(exclude), -1))
                .nics();
    }

    private static List<String> words(String text) {
        return text == null ? List.of() : List.of(text.split(" "));
    }
}
