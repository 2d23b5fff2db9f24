package linkproof.glue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** A C function that reports through errno. Arguments are boxed, so it is not for the posting loop. Thread-safe. */
final class CFunction {
    private static final Linker LINKER = Linker.nativeLinker();
    private static final long ERRNO = Linker.Option.captureStateLayout().byteOffset(PathElement.groupElement("errno"));

    private final String name;
    private final MethodHandle handle;

    CFunction(SymbolLookup library, String name, FunctionDescriptor signature, Linker.Option... options) {
        Linker.Option[] all = new Linker.Option[options.length + 1];
        all[0] = Linker.Option.captureCallState("errno");
        System.arraycopy(options, 0, all, 1, options.length);
        this.name = name;
        this.handle = LINKER.downcallHandle(library.findOrThrow(name), signature, all)
                .asSpreader(Object[].class, signature.argumentLayouts().size());
    }

    static CFunction libc(String name, FunctionDescriptor signature, Linker.Option... options) {
        return new CFunction(LINKER.defaultLookup(), name, signature, options);
    }

    Returned call(Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
            Object value = handle.invoke(state, arguments);
            return new Returned(name, value, state.get(ValueLayout.JAVA_INT, ERRNO));
        } catch (Throwable e) {
            throw new IllegalStateException("Could not call " + name, e);
        }
    }

    /** The text at a {@code char *} that C code owns. */
    static String text(MemorySegment pointer) {
        return pointer.reinterpret(Integer.MAX_VALUE).getString(0);
    }

    /** What a call returned. {@code errno} means something only after a failure. */
    record Returned(String function, Object value, int errno) {
        long number() {
            return ((Number) value).longValue();
        }

        MemorySegment pointer() {
            return (MemorySegment) value;
        }

        /** The number returned, unless it is the negative one that says failure. */
        int orThrow() {
            if (number() < 0) {
                throw new UncheckedIOException(new IOException(function + " failed with errno " + errno));
            }
            return Math.toIntExact(number());
        }
    }
}
