package linkproof.fabric;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the kernel says of the CPU time that this process and its children wanted and did not get. All times are nanoseconds. */
public final class CpuTimes {
    private static final Pattern RAN_AND_WAITED = Pattern.compile("^(\\d+) (\\d+)");
    private static final Pattern THROTTLED_IN_V1 = Pattern.compile("throttled_time (\\d+)");
    private static final Pattern THROTTLED_IN_V2 = Pattern.compile("throttled_usec (\\d+)");
    private static final Pattern HAS_A_QUOTA = Pattern.compile("nr_periods ([1-9])");
    private static final Pattern CPU_GROUP = Pattern.compile("(?m)^\\d+:(|(?:[^:]*,)?cpu(?:,[^:]*)?):/(.*)$");
    private static final Pattern STEAL_TICKS = Pattern.compile("(?m)^cpu\\d+(?: \\d+){7} (\\d+)");
    private static final long NANOS_PER_TICK = 10_000_000;

    private final SysfsFolder root;
    private final List<SysfsFolder> quotas = new ArrayList<>();

    /** How long it has run, and how long it has been ready to and not run. */
    public record OfAThread(long ran, long waited) {}

    /** The totals at one moment. Steal is by CPU. */
    public record CpuSample(long at, long throttled, List<Long> steal) {
        /** From the CPU that lost most, less the one tick that rounding may add. */
        public long stolenSince(CpuSample before) {
            return IntStream.range(0, Math.min(steal.size(), before.steal.size()))
                    .mapToLong(cpu -> (steal.get(cpu) - before.steal.get(cpu) - 1) * NANOS_PER_TICK)
                    .max()
                    .orElse(0);
        }
    }

    /** Of the tree that has {@code sys} and {@code proc} under this root. A quota may be set on any cgroup above this process's. */
    public CpuTimes(Path path) {
        root = new SysfsFolder(path);
        CPU_GROUP.matcher(root.text("proc/self/cgroup").orElse("")).results().forEach(group -> {
            Path mount = path.resolve("sys/fs/cgroup").resolve(group.group(1));
            Stream.iterate(
                            mount.resolve(group.group(2)),
                            folder -> folder != null && folder.startsWith(mount),
                            Path::getParent)
                    .map(SysfsFolder::new)
                    .filter(folder -> folder.find("cpu.stat", HAS_A_QUOTA).isPresent())
                    .forEach(quotas::add);
        });
    }

    public static OfAThread ofThisThread() {
        Matcher times = RAN_AND_WAITED.matcher(
                new SysfsFolder(Path.of("/proc/thread-self")).text("schedstat").orElse(""));
        return times.find()
                ? new OfAThread(Long.parseLong(times.group(1)), Long.parseLong(times.group(2)))
                : new OfAThread(0, 0);
    }

    public CpuSample now() {
        return new CpuSample(
                System.nanoTime(),
                quotas.stream()
                        .mapToLong(group -> count(group, "cpu.stat", THROTTLED_IN_V1)
                                + 1000 * count(group, "cpu.stat", THROTTLED_IN_V2))
                        .sum(),
                STEAL_TICKS
                        .matcher(root.text("proc/stat").orElse(""))
                        .results()
                        .map(ticks -> Long.valueOf(ticks.group(1)))
                        .toList());
    }

    private static long count(SysfsFolder folder, String file, Pattern pattern) {
        return folder.find(file, pattern).flatMap(SysfsFolder::whole).orElse(0L);
    }
}
