package linkproof.engine;

import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import linkproof.fabric.Operation;
import linkproof.glue.Context;
import linkproof.glue.Endpoint;
import linkproof.glue.Region;
import linkproof.glue.Worker;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.Offer;
import linkproof.protocol.Outcome;

/**
 * Runs the posting loop inside this process, over no NIC, until it is loaded and compiled. Otherwise a rank's first
 * transfer reads low.
 */
final class Rehearsal {
    private static final int MESSAGE_BYTES = 8;
    private static final int WINDOW = 8;

    private Rehearsal() {}

    static void run(int messages) {
        try (Context context = new Context(Map.of("TLS", "self", "SELF_DEVICES", "all"));
                Region source = context.allocate(MESSAGE_BYTES + Payload.WARMUP_OFFSET);
                Region target = context.allocate(MESSAGE_BYTES + Payload.WARMUP_OFFSET);
                Worker worker = context.newWorker()) {
            Endpoint self = worker.connectToItself();
            new Payload(0).fill(source, MESSAGE_BYTES);
            transfer(worker, self, spec(Operation.WRITE, messages), source, target);
            transfer(worker, self, spec(Operation.READ, messages), target, source);
            var _ = new Payload(0).check(target, MESSAGE_BYTES);
        }
    }

    private static void transfer(Worker worker, Endpoint self, FlowSpec spec, Region local, Region remote) {
        Offer offer = new Offer(0, "", remote.address(), Base64.getEncoder().encodeToString(remote.key()));
        Pipeline pipeline = new Pipeline(spec, local, List.of(self), offer);
        Flow flow = new Flow(0, spec, pipeline, Optional::empty, System.nanoTime());
        var _ = self.lanes();
        worker.await(0);
        for (Outcome outcome = null; outcome == null; outcome = flow.poll()) {
            worker.progress();
        }
    }

    private static FlowSpec spec(Operation op, int messages) {
        return new FlowSpec(
                FlowSpec.Mode.ALONE,
                op,
                MESSAGE_BYTES,
                WINDOW,
                Duration.ZERO,
                1,
                Duration.ZERO,
                messages,
                Duration.ofSeconds(5));
    }
}
