package linkproof.run;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import linkproof.control.Coordinator;
import linkproof.control.Outlook;
import linkproof.fabric.End;
import linkproof.fabric.Gpu;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.fabric.Transport;
import linkproof.preset.Stage;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.FlowSpec;
import linkproof.result.Attempt;
import linkproof.result.GpuUse;
import linkproof.result.Result;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/** Measures transfers with the settings of one stage at one size, and makes rows of their attempts. */
final class Meter {
    /** A queue pair is at full speed within microseconds. A TCP window takes many round trips to open. */
    private static final Duration SHORTEST_OVER_RDMA = Duration.ofMillis(2);

    private static final Duration SHORTEST_OTHERWISE = Duration.ofMillis(20);

    private final String stage;
    private final Coordinator coordinator;
    private final EngineSpec engine;
    private final FlowSpec flows;
    private final List<Node> nodes;
    private final List<List<End>> ends;

    Meter(Stage stage, Coordinator coordinator, Specs specs) {
        this(stage.name(), specs.flows(stage), coordinator, specs);
    }

    Meter(String stage, FlowSpec flows, Coordinator coordinator, Specs specs) {
        this.stage = stage;
        this.flows = flows;
        this.coordinator = coordinator;
        engine = specs.engine();

        nodes = coordinator.nodes();
        ends = nodes.stream()
                .map(node -> IntStream.range(0, node.nics().size())
                        .mapToObj(rail -> End.of(node, rail))
                        .toList())
                .toList();
    }

    /** @param ifStopped is given the attempts that stand even if this throws */
    Map<Transfer, List<Attempt>> measure(
            List<Transfer> transfers, long step, Outlook outlook, BiConsumer<Transfer, List<Attempt>> ifStopped) {
        Map<Transfer, List<Attempt>> measured;
        try {
            measured = coordinator.measure(transfers, engine, flows, step, outlook);
        } catch (RuntimeException e) {
            coordinator.salvaged().forEach((transfer, attempt) -> ifStopped.accept(transfer, List.of(attempt)));
            throw e;
        }
        if (flows.iterations() != null) {
            Duration shortest = engine.transport() == Transport.RDMA ? SHORTEST_OVER_RDMA : SHORTEST_OTHERWISE;
            measured.replaceAll((_, attempts) -> attempts.stream()
                    .map(attempt -> attempt.tooShortUnder(shortest))
                    .toList());
        }
        return measured;
    }

    Result.Key key(Transfer transfer) {
        return new Result.Key(stage, transfer, flows.messageBytes());
    }

    Result row(Transfer transfer, List<Attempt> attempts, boolean probe) {
        return new Result(
                        stage,
                        end(transfer.src()),
                        end(transfer.dst()),
                        flows.op(),
                        engine.transport(),
                        flows.messageBytes(),
                        attempts.getLast(),
                        List.of(),
                        probe,
                        gpuUse(transfer))
                .withHistory(attempts);
    }

    private @Nullable GpuUse gpuUse(Transfer transfer) {
        return !flows.srcOnGpu() && !flows.dstOnGpu()
                ? null
                : new GpuUse(
                        GpuUse.Copy.over(engine.transport()),
                        flows.srcOnGpu() ? gpu(transfer.src()) : null,
                        flows.dstOnGpu() ? gpu(transfer.dst()) : null);
    }

    private @Nullable Gpu gpu(Port port) {
        return nodes.get(port.rank()).nics().get(port.rail()).gpu();
    }

    private End end(Port port) {
        return ends.get(port.rank()).get(port.rail());
    }
}
