package linkproof.bench;

import java.nio.file.Path;
import linkproof.record.RecordWriter;
import linkproof.result.Header;
import linkproof.result.Result;
import linkproof.run.Observer;

/** Writes a run to its record, as {@code --record} does. */
class Recording implements Observer {
    final RecordWriter writer;

    Recording(Path file) {
        writer = RecordWriter.create(file);
    }

    @Override
    public void began(Header header) {
        writer.write(header);
    }

    @Override
    public void result(Result result) {
        writer.write(result);
    }

    @Override
    public void stepEnded() {
        writer.flush();
    }
}
