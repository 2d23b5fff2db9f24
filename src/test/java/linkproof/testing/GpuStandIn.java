package linkproof.testing;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Builds the stand-in for a GPU vendor's driver library. */
public enum GpuStandIn {
    CUDA("libcuda.so.1", "-DCUDA"),
    ROCM("libamdhip64.so", "-DHIP");

    private final String library;
    private final String flag;

    GpuStandIn(String library, String flag) {
        this.library = library;
        this.flag = flag;
    }

    /** Returns the library, which it builds in this folder under the vendor's name. */
    public Path buildIn(Path folder) throws IOException, InterruptedException {
        Path built = folder.resolve(library);
        Process compiler = new ProcessBuilder(
                        "sh",
                        "-c",
                        "exec cc \"$@\"",
                        "cc",
                        "-shared",
                        "-fPIC",
                        flag,
                        "-o",
                        built.toString(),
                        "src/test/gpu/stand-in.c")
                .redirectErrorStream(true)
                .start();
        String output = new String(compiler.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (compiler.waitFor() != 0) {
            throw Shell.unavailable("the stand-in GPU driver needs a C compiler: " + output);
        }
        return built;
    }
}
