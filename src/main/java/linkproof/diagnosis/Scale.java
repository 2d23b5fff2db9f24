package linkproof.diagnosis;

import java.time.Duration;
import linkproof.Words;
import linkproof.fabric.Transport;
import linkproof.preset.Keys;
import linkproof.preset.Measure;
import linkproof.preset.Stage;
import linkproof.units.Bandwidth;
import linkproof.units.Durations;

/** How a stage's speeds are compared. A speed is bytes a second, or for latency, one-way trips a second. */
sealed interface Scale {
    static Scale of(Stage stage, Layout layout) {
        double tolerance = stage.settings().find(Keys.TOLERANCE).orElse(0.0);
        if (stage.measure() != Measure.LATENCY) {
            return new OfBandwidth(
                    tolerance,
                    stage.settings()
                            .find(Keys.MIN_BANDWIDTH)
                            .map(Bandwidth::bytesPerSecond)
                            .orElse(0.0));
        }
        boolean inSoftware = stage.settings().get(Keys.TRANSPORT) == Transport.TCP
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

    /** As it reads after "sends at". */
    String againstPeers(double speed, double reference, String whose);

    String againstMinimum(double speed);

    record OfBandwidth(double tolerance, double minimum) implements Scale {
        @Override
        public double least(double reference) {
            return reference * (1 - tolerance);
        }

        @Override
        public double deficit(double speed, double reference) {
            return (1 - speed / reference) / tolerance;
        }

        @Override
        public String againstPeers(double speed, double reference, String whose) {
            return Words.percent(speed / reference) + " of " + whose + " peers (" + new Bandwidth(reference) + ")";
        }

        @Override
        public String againstMinimum(double speed) {
            return Words.percent(speed / minimum) + " of --min-bandwidth (" + new Bandwidth(minimum) + ")";
        }
    }

    /** Healthy latencies differ with the route and the processor, so the tolerance comes on top of room for both. */
    record OfLatency(double tolerance, double minimum, double slackSeconds) implements Scale {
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
        public String againstPeers(double speed, double reference, String whose) {
            return "a latency of " + time(speed) + ", against " + time(reference) + " for " + whose + " peers";
        }

        @Override
        public String againstMinimum(double speed) {
            return "a latency of " + time(speed) + ", above --max-latency (" + time(minimum) + ")";
        }

        private static String time(double speed) {
            return Durations.format(Duration.ofNanos(Math.round(1e9 / speed)));
        }
    }
}
