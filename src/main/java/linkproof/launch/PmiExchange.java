package linkproof.launch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import linkproof.glue.InheritedSocket;

/** The PMI-1 wire protocol of Hydra, Flux and Slurm's pmi2: a line of {@code key=value} words each way. */
final class PmiExchange implements Exchange {
    private static final int LONGEST_LINE = 8192;

    private final InheritedSocket socket;
    private volatile boolean complete;

    PmiExchange(int descriptor) {
        socket = new InheritedSocket(descriptor);
    }

    @Override
    public String pass(Optional<String> word) throws IOException {
        ask("init", " pmi_version=1 pmi_subversion=1");
        String entry = " kvsname=" + ask("get_my_kvsname", "").get("kvsname") + " key=" + KEY;
        if (word.isPresent()) {
            ask("put", entry + " value=" + word.get());
        }
        ask("barrier_in", "");
        String passed = word.isPresent() ? word.get() : ask("get", entry).getOrDefault("value", "");
        complete = true;
        return passed;
    }

    /** The protocol allows no request while another is unanswered. */
    @Override
    public void leave() throws IOException {
        if (complete) {
            ask("finalize", "");
        }
    }

    private Map<String, String> ask(String command, String arguments) throws IOException {
        socket.send(("cmd=" + command + arguments + "\n").getBytes(StandardCharsets.UTF_8));
        Map<String, String> reply = new HashMap<>();
        for (String word : readLine().split(" ", -1)) {
            String[] pair = word.split("=", 2);
            reply.put(pair[0], pair[pair.length - 1]);
        }
        if (!reply.getOrDefault("rc", "0").equals("0")) {
            throw new IOException("PMI answered " + command + " with rc=" + reply.get("rc"));
        }
        return reply;
    }

    private String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        while (line.indexOf("\n") < 0) {
            byte[] more = socket.receive();
            if (more.length == 0 || line.length() > LONGEST_LINE) {
                throw new IOException("PMI gave no answer");
            }
            line.append(new String(more, StandardCharsets.UTF_8));
        }
        return line.toString().strip();
    }
}
