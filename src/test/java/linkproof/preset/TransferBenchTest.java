package linkproof.preset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.preset.Setting.Scope;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransferBenchTest {
    private final Preset nicp2p = Presets.load("nicp2p");

    @ParameterizedTest
    @CsvSource({
        "NUM_ITERATIONS, 20, iterations, 20",
        "NUM_ITERATIONS, -30, duration, 30s",
        "NUM_WARMUPS, 3, warmup, 3",
        "NUM_QUEUE_PAIRS, 4, paths, 4",
        "USE_REMOTE_READ, 1, op, read",
        "PARALLEL_NODE, 1, parallel, true",
        "NIC_PARALLEL_LEVEL, 2, nics-at-once, 2",
        "TB_NIC_FILTER, mlx5_1|mlx5_3, nic-filter, mlx5_1|mlx5_3",
        "IB_GID_INDEX, 3, gid-index, 3",
        "IB_PORT_NUMBER, 2, nic-port, 2",
        "NIC_SERVICE_LEVEL, 3, service-level, 3",
        "NIC_TRAFFIC_CLASS, 106, traffic-class, 106",
        "USE_RDMA_READ, 1, op, read",
        "USE_CPU_MEM, 0, dst-memory, gpu"
    })
    void aVariableSetsItsCounterpartAndIsListed(String name, String value, String key, String expected) {
        Preset preset = new TransferBench(nicp2p, Settings.NONE, Map.of(name, value)).applyTo(nicp2p);
        Map<String, String> inForce = new HashMap<>(preset.settings().inForce(Scope.RUN));
        inForce.putAll(preset.stages().getFirst().settings().inForce(Scope.STAGE));

        assertThat(inForce).containsEntry(key, expected);
        assertThat(preset.notes()).containsExactly("From the environment: " + name + "=" + value);
    }

    @Test
    void aVariableThatAFlagBeatsIsNotListed() {
        Settings flags = Settings.of(Map.of("duration", "1s", "parallel", "false", "nics", "mlx5_0"), "--");
        Map<String, String> variables =
                Map.of("NUM_ITERATIONS", "5", "NIC_PARALLEL_LEVEL", "8", "TB_NIC_FILTER", "x", "IB_GID_INDEX", "-1");

        assertThat(new TransferBench(nicp2p, flags, variables).applyTo(nicp2p)).isEqualTo(nicp2p);
    }

    @ParameterizedTest
    @CsvSource({"10, , 256M", "10, 4M, 4M", "-2, , 1M"})
    void itsCountOfIterationsBringsItsSizeUnlessOneIsGiven(String iterations, String given, String size) {
        Settings flags = given == null ? Settings.NONE : Settings.NONE.with(Keys.SIZE, given);
        Preset preset = new TransferBench(nicp2p, flags, Map.of("NUM_ITERATIONS", iterations))
                .applyTo(nicp2p)
                .overriddenBy(flags);

        assertThat(preset.stages().getFirst().settings().text(Keys.SIZE)).contains(size);
    }

    @ParameterizedTest
    @CsvSource({"nicp2p", "ring", "nicrings", "alltoall", "NICA2A", "a2a_n", "sweep", "pairs"})
    void inEveryPresetThatStandsForOneOfItsOwnEachVariableWorksOrGetsAWarning(String name) {
        Preset preset = Presets.load(name);
        for (String variable :
                "NUM_ITERATIONS NUM_WARMUPS NUM_QUEUE_PAIRS USE_REMOTE_READ USE_RDMA_READ USE_CPU_MEM USE_CPU_SRC_MEM PARALLEL_NODE NIC_PARALLEL_LEVEL TB_NIC_FILTER IB_GID_INDEX NIC_SERVICE_LEVEL STRIDE MEM_TYPE"
                        .split(" ", -1)) {
            var environment = new TransferBench(preset, Settings.NONE, Map.of(variable, "1"));
            Preset applied = environment.applyTo(preset);

            assertThat(Stream.concat(applied.notes().stream(), environment.warnings().stream()))
                    .singleElement()
                    .asString()
                    .contains(variable);
            applied.overriddenBy(Settings.NONE.with(
                            name.equals("pairs") ? Keys.PAIR_LIST : Keys.SEED, name.equals("pairs") ? "0=1" : "1"))
                    .check(2);
        }
    }

    @Test
    void aSizeOf0NamesTheSweepAndAFilterThatBringupIgnoresIsWarnedOf() {
        assertThatThrownBy(() -> Settings.NONE.with(Keys.SIZE, "0")).hasMessageContaining("linkproof sweep");
        assertThat(new TransferBench(Presets.load("bringup"), Settings.NONE, Map.of("TB_NIC_FILTER", "x")).warnings())
                .singleElement()
                .asString()
                .contains("--nic-filter");
    }

    @Test
    void otherPresetsReadNone() {
        Preset bringup = Presets.load("bringup");
        var environment = new TransferBench(
                bringup, Settings.NONE, Map.of("NUM_ITERATIONS", "x", "OUTPUT_TO_CSV", "1", "ROCE_VERSION", "2"));

        assertThat(environment.takeFormat()).isEmpty();
        assertThat(environment.warnings()).isEmpty();
        assertThat(environment.applyTo(bringup)).isEqualTo(bringup);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, matrix", "0, 0, table", "1, 0, csv", "1, 1, matrix-csv"})
    void csvHasBothLayouts(String csv, String layout, String format) {
        Map<String, String> variables = Map.of("OUTPUT_TO_CSV", csv, "OUTPUT_FORMAT", layout);
        assertThat(new TransferBench(nicp2p, Settings.NONE, variables).takeFormat())
                .contains(format);
    }

    @Test
    void whatHasNoEffectGetsAWarning() {
        var environment = new TransferBench(
                nicp2p, Settings.NONE.with(Keys.TRANSPORT, "tcp"), Map.of("IB_GID_INDEX", "3", "SRC_MEM_TYPE", "2"));

        assertThat(environment.warnings())
                .map(text -> text.split(" ", 2)[0])
                .containsExactly("IB_GID_INDEX", "SRC_MEM_TYPE");
        assertThat(environment.applyTo(nicp2p)).isEqualTo(nicp2p);
    }

    @ParameterizedTest
    @CsvSource({"NUM_ITERATIONS, ten", "NUM_ITERATIONS, 0", "NUM_QUEUE_PAIRS, 99", "TB_NIC_FILTER, mlx5_["})
    void aBadValueIsRefusedUnderTheVariablesName(String name, String value) {
        assertThatThrownBy(() -> new TransferBench(nicp2p, Settings.NONE, Map.of(name, value)))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll(name, value);
    }
}
