package linkproof.judge;

import linkproof.fabric.Node;
import linkproof.fabric.Transport;
import linkproof.finding.Speed;
import linkproof.preset.Keys;
import linkproof.preset.Measure;
import linkproof.preset.Stage;
import linkproof.route.Layout;
import linkproof.units.Bandwidth;

/** How a stage's speeds are compared. A speed is bytes a second, or for latency, one-way trips a second. */
sealed interface SpeedScale {
    static SpeedScale of(Stage stage, Layout layout) {
        // The speed of the loopback is that of the CPUs, and of whatever else they have to do.
        double tolerance =
                Node.areOnLoopback(layout.nodes()) && !stage.settings().isSetByTheUser(Keys.TOLERANCE)
                        ? 0
                        : stage.tolerance();
        if (stage.measure() != Measure.LATENCY) {
            return new OfBandwidth(
                    tolerance,
                    stage.settings()
                            .find(Keys.MIN_BANDWIDTH)
                            .map(Bandwidth::bytesPerSecond)
                            .orElse(0.0));
        }
        boolean inSoftware = stage.settings().get(Keys.TRANSPORT) != Transport.RDMA
                || layout.ports().stream().anyMatch(port -> layout.nic(port).software());
        return new OfLatency(
                tolerance,
                stage.settings()
                        .find(Keys.MAX_LATENCY)
                        .map(most -> 1e9 / most.toNanos())
                        .orElse(0.0),
                inSoftware ? OfLatency.SECONDS_OF_A_BUSY_KERNEL : OfLatency.SECONDS_OF_A_BUSY_CPU);
    }

    /** 0 where pairs are not held to each other. */
    double tolerance();

    /** The least speed that the user accepts, or 0. */
    double minimum();

    /** The least speed that passes among peers of this speed. */
    double least(double reference);

    /** 0 at the reference, and 1 at the least that passes. */
    double deficit(double speed, double reference);

    Speed compared(double speed, double reference, Speed.HeldTo heldTo);

    record OfBandwidth(double tolerance, double minimum) implements SpeedScale {
        @Override
        public double least(double reference) {
            return reference * (1 - tolerance);
        }

        @Override
        public double deficit(double speed, double reference) {
            return (1 - speed / reference) / tolerance;
        }

        @Override
        public Speed compared(double speed, double reference, Speed.HeldTo heldTo) {
            return new Speed.ByRate(Math.round(speed), Math.round(reference), heldTo);
        }
    }

    /** Healthy latencies differ with the route and the processor, so the tolerance comes on top of room for both. */
    record OfLatency(double tolerance, double minimum, double slackSeconds) implements SpeedScale {
        /** A route over five switches, against the best peers', which may share one. */
        private static final double LONGER_ROUTE = 3;

        private static final double SECONDS_OF_A_BUSY_CPU = 5e-6;

        /** Where the kernel carries each message, a busy node adds waits for the scheduler. */
        private static final double SECONDS_OF_A_BUSY_KERNEL = 5e-3;

        @Override
        public double least(double reference) {
            return (1 - tolerance) / (LONGER_ROUTE / reference + slackSeconds);
        }

        @Override
        public double deficit(double speed, double reference) {
            return (1 / speed - 1 / reference) / (1 / least(reference) - 1 / reference);
        }

        @Override
        public Speed compared(double speed, double reference, Speed.HeldTo heldTo) {
            return new Speed.ByLatency(Math.round(1e9 / speed), Math.round(1e9 / reference), heldTo);
        }
    }
}
