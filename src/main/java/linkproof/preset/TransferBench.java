package linkproof.preset;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import linkproof.Refusal;
import linkproof.fabric.Memory;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;

/** TransferBench's environment variables, which {@code nicp2p} honours. They beat the preset, and a flag beats them. */
public final class TransferBench {
    private static final String PRESET = "nicp2p";

    /** Those that would change TransferBench's {@code nicp2p}, and have no counterpart that is read here. */
    private static final List<String> UNSUPPORTED = List.of("""
            NUM_SUBITERATIONS SHOW_BORDERS SHOW_ITERATIONS USE_INTERACTIVE HIDE_ENV SAMPLING_FACTOR ALWAYS_VALIDATE
            BLOCK_BYTES BYTE_OFFSET FILL_COMPRESS FILL_PATTERN VALIDATE_DIRECT VALIDATE_SOURCE IP_ADDRESS_FAMILY
            NIC_CHUNK_BYTES NIC_RELAX_ORDER NIC_TRAFFIC_CLASS ROCE_VERSION SRC_MEM_TYPE
            DST_MEM_TYPE TB_RANK TB_NUM_RANKS TB_MASTER_ADDR TB_MASTER_PORT TB_SINGLE_LOG TB_VERBOSE TB_DUMP_CFG_FILE
            TB_DUMP_LINES TB_PAUSE TB_FORCE_SINGLE_POD""".split("\\s+"));

    private final Map<String, String> environment;
    private final Settings flags;
    private final boolean tcp;
    private final List<String> honoured = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private Settings settings = Settings.NONE;

    /** @param flags all that the command line sets, for the whole run or for a stage */
    public TransferBench(Preset preset, Settings flags, Map<String, String> environment) {
        this.environment = preset.name().equals(PRESET) ? environment : Map.of();
        this.flags = flags;
        tcp = preset.settings().overriddenBy(flags).get(Keys.TRANSPORT) == Transport.TCP;
        readTransfers();
        readNics();
        UNSUPPORTED.stream()
                .filter(name -> text(name).isPresent())
                .forEach(name -> warnings.add(name + " is a TransferBench variable that linkproof does not support. "
                        + "It has no effect; docs/transferbench.md says what to use instead."));
    }

    private void readTransfers() {
        if (!flags.isSet(Keys.ITERATIONS) && !flags.isSet(Keys.DURATION)) {
            number("NUM_ITERATIONS")
                    .ifPresent(count -> set(
                            "NUM_ITERATIONS",
                            count < 0 ? Keys.DURATION : Keys.ITERATIONS,
                            count < 0 ? -count + "s" : count));
        }
        translate("NUM_WARMUPS", Keys.WARMUP, count -> count);
        translate("NUM_QUEUE_PAIRS", Keys.PATHS, count -> count);
        translate("USE_REMOTE_READ", Keys.OP, on -> on == 0 ? Operation.WRITE : Operation.READ);
        Memory gpu = flags.find(Keys.MEMORY).filter(Memory::isOnGpu).orElse(Memory.GPU);
        if (!flags.isSet(Keys.MEMORY) || flags.get(Keys.MEMORY).isOnGpu()) {
            translate("USE_CPU_SRC_MEM", Keys.SRC_MEMORY, on -> on == 0 ? gpu : Memory.HOST);
            translate("USE_CPU_DST_MEM", Keys.DST_MEMORY, on -> on == 0 ? gpu : Memory.HOST);
        }
        translate("PARALLEL_NODE", Keys.PARALLEL, on -> on != 0);
        if (!flags.isSet(Keys.PARALLEL)) {
            translate("NIC_PARALLEL_LEVEL", Keys.NICS_AT_ONCE, count -> count);
        }
    }

    private void readNics() {
        if (!flags.isSet(Keys.NICS) && !flags.isSet(Keys.NIC_FILTER)) {
            text("TB_NIC_FILTER").ifPresent(regex -> set("TB_NIC_FILTER", Keys.NIC_FILTER, regex));
        }
        if (!flags.isSet(Keys.NICS) && appliesToTransport("IB_PORT_NUMBER")) {
            translate("IB_PORT_NUMBER", Keys.NIC_PORT, port -> port);
        }
        // -1 asks for the automatic choice, which is the default.
        if (!text("IB_GID_INDEX").equals(Optional.of("-1")) && appliesToTransport("IB_GID_INDEX")) {
            translate("IB_GID_INDEX", Keys.GID_INDEX, index -> index);
        }
    }

    private boolean appliesToTransport(String rdmaVariable) {
        if (tcp && text(rdmaVariable).isPresent()) {
            warnings.add(rdmaVariable + " applies to RDMA, and this run is over TCP. It has no effect.");
        }
        return !tcp;
    }

    /** The {@code --format} that the environment asks for. Call it only where no flag gives one. */
    public Optional<String> takeFormat() {
        if (number("OUTPUT_TO_CSV").orElse(0) != 0) {
            honour("OUTPUT_TO_CSV");
            return Optional.of("csv");
        }
        Optional<Integer> matrix = number("OUTPUT_FORMAT");
        matrix.ifPresent(_ -> honour("OUTPUT_FORMAT"));
        return matrix.map(on -> on == 0 ? "table" : "matrix");
    }

    /** The preset under these variables, with a note that lists those that took effect. */
    public Preset applyTo(Preset preset) {
        return honoured.isEmpty()
                ? preset
                : preset.overriddenBy(settings).noting("From the environment: " + String.join(" ", honoured));
    }

    public List<String> warnings() {
        return warnings;
    }

    private void translate(String name, Setting<?> setting, IntFunction<Object> meaning) {
        if (!flags.isSet(setting)) {
            number(name).ifPresent(value -> set(name, setting, meaning.apply(value)));
        }
    }

    private void set(String name, Setting<?> setting, Object value) {
        settings = settings.overriddenBy(
                Settings.of(Map.of(setting.key(), value.toString()), name + ", which stands for --"));
        honour(name);
    }

    private void honour(String name) {
        honoured.add(name + "=" + text(name).orElseThrow());
    }

    private Optional<Integer> number(String name) {
        return text(name).map(text -> {
            if (!text.matches("-?\\d{1,9}")) {
                throw new Refusal(name + "='" + text + "' is not a whole number. Correct it, or unset it.");
            }
            return Integer.parseInt(text);
        });
    }

    private Optional<String> text(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(text -> !text.isEmpty());
    }
}
