package linkproof.testing;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills in every component of a record by its type, so that a test of it covers components that are added later. */
public final class AnyValue {
    private static final List<String> TEXTS = List.of("", "node1", "mlx5_0", "a \"quoted\"\nline", "узел \uD83D\uDD0C");

    private final Random random;
    private int depth;

    public AnyValue(long seed) {
        random = new Random(seed);
    }

    public <T> T of(Class<T> type) {
        return type.cast(value(type));
    }

    private Object value(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            List<Object> elements = Stream.generate(() -> value(arguments[0]))
                    .limit(random.nextInt(3))
                    .toList();
            return generic.getRawType() == List.class
                    ? elements
                    : elements.stream().distinct().collect(Collectors.toMap(key -> key, _ -> value(arguments[1])));
        }
        Class<?> kind = (Class<?>) type;
        if (kind.isEnum()) {
            return oneOf(List.of(kind.getEnumConstants()));
        }
        if (kind.isSealed()) {
            return value(oneOf(Arrays.stream(kind.getPermittedSubclasses())
                    .filter(permitted -> depth == 0 || !holds(permitted, kind))
                    .toList()));
        }
        return kind.isRecord() ? record(kind) : plain(kind);
    }

    private static boolean holds(Class<?> record, Class<?> kind) {
        return record.isRecord()
                && Arrays.stream(record.getRecordComponents()).anyMatch(component -> component.getType() == kind);
    }

    private Object plain(Class<?> kind) {
        return switch (kind.getSimpleName().toLowerCase(Locale.ROOT)) {
            case "boolean" -> random.nextBoolean();
            case "int", "integer" -> random.nextInt() >>> random.nextInt(1, Integer.SIZE);
            case "long" -> random.nextLong() >>> random.nextInt(1, Long.SIZE);
            case "double" -> random.nextBoolean() ? random.nextDouble() : random.nextInt(1_000_000_000) / 1e9;
            case "duration" -> Duration.ofNanos(random.nextLong(Long.MAX_VALUE));
            case "string" -> oneOf(TEXTS);
            default -> throw new AssertionError("No values are known for " + kind);
        };
    }

    private Object record(Class<?> kind) {
        RecordComponent[] components = kind.getRecordComponents();
        depth++;
        Object[] values = Arrays.stream(components)
                .map(component ->
                        component.getAnnotatedType().isAnnotationPresent(Nullable.class) && random.nextBoolean()
                                ? null
                                : value(component.getGenericType()))
                .toArray();
        depth--;
        try {
            return kind.getConstructor(Arrays.stream(components)
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    private <T> T oneOf(List<T> all) {
        return all.get(random.nextInt(all.size()));
    }
}
