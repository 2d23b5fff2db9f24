package linkproof.glue;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/**
 * The UCP calls that JUCX lacks or makes too slow. Pointers travel as longs, so that no call allocates.
 *
 * <p>{@code ucp_worker_progress} is not here on purpose. It runs JUCX's error handler, which crashes the JVM unless
 * it was reached through JNI.
 */
final class Ucp {
    static final int OK = 0;
    static final int IN_PROGRESS = 1;
    static final int ERR_CANCELED = -16;
    private static final int ERR_LAST = -100;

    private static final SymbolLookup LIBRARY = SymbolLookup.libraryLookup(Ucx.LIBRARY, Arena.global());

    private static final FunctionDescriptor RMA =
            FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    private static final FunctionDescriptor STATUS_OF = FunctionDescriptor.of(JAVA_BYTE, JAVA_LONG);

    private static final MethodHandle UCP_PUT_NBX = bind("ucp_put_nbx", RMA);
    private static final MethodHandle UCP_GET_NBX = bind("ucp_get_nbx", RMA);
    private static final MethodHandle UCP_EP_FLUSH_NBX =
            bind("ucp_ep_flush_nbx", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG));
    private static final MethodHandle UCP_REQUEST_CHECK_STATUS = bind("ucp_request_check_status", STATUS_OF);
    private static final MethodHandle UCP_REQUEST_FREE = bind("ucp_request_free", FunctionDescriptor.ofVoid(JAVA_LONG));
    private static final MethodHandle UCP_WORKER_ARM = bind("ucp_worker_arm", STATUS_OF);
    private static final MethodHandle UCS_STATUS_STRING =
            bind("ucs_status_string", FunctionDescriptor.of(JAVA_LONG, JAVA_INT));

    private Ucp() {}

    /** Binds a function of libucp or of a library that it depends on, which includes the C library. */
    static MethodHandle bind(String name, FunctionDescriptor signature) {
        return Linker.nativeLinker().downcallHandle(LIBRARY.findOrThrow(name), signature);
    }

    static String string(long pointer) {
        return MemorySegment.ofAddress(pointer).reinterpret(Long.MAX_VALUE).getString(0);
    }

    /** Whether a {@code ucs_status_ptr_t} holds an error code, and neither a request nor {@link #OK}. */
    static boolean isError(long statusPointer) {
        return statusPointer < 0 && statusPointer >= ERR_LAST;
    }

    static long put(long endpoint, long local, long bytes, long remote, long key, long parameters) {
        try {
            return (long) UCP_PUT_NBX.invokeExact(endpoint, local, bytes, remote, key, parameters);
        } catch (Throwable e) {
            throw new UcxException("ucp_put_nbx", e);
        }
    }

    static long get(long endpoint, long local, long bytes, long remote, long key, long parameters) {
        try {
            return (long) UCP_GET_NBX.invokeExact(endpoint, local, bytes, remote, key, parameters);
        } catch (Throwable e) {
            throw new UcxException("ucp_get_nbx", e);
        }
    }

    static long flush(long endpoint, long parameters) {
        try {
            return (long) UCP_EP_FLUSH_NBX.invokeExact(endpoint, parameters);
        } catch (Throwable e) {
            throw new UcxException("ucp_ep_flush_nbx", e);
        }
    }

    static int status(long request) {
        try {
            return (byte) UCP_REQUEST_CHECK_STATUS.invokeExact(request);
        } catch (Throwable e) {
            throw new UcxException("ucp_request_check_status", e);
        }
    }

    static void free(long request) {
        try {
            UCP_REQUEST_FREE.invokeExact(request);
        } catch (Throwable e) {
            throw new UcxException("ucp_request_free", e);
        }
    }

    static int arm(long worker) {
        try {
            return (byte) UCP_WORKER_ARM.invokeExact(worker);
        } catch (Throwable e) {
            throw new UcxException("ucp_worker_arm", e);
        }
    }

    static String describe(int status) {
        try {
            return string((long) UCS_STATUS_STRING.invokeExact(status));
        } catch (Throwable e) {
            throw new UcxException("ucs_status_string", e);
        }
    }
}
