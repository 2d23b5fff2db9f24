package linkproof.testing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import linkproof.Json;

/** How a command ended. A signal gives the status 128 plus its number. */
public record Outcome(int status, String out, String err) {
    /** Standard output, which must be one JSON document and nothing else. */
    public JsonNode json() {
        try {
            return Json.MAPPER
                    .readerFor(JsonNode.class)
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readValue(out);
        } catch (JsonProcessingException e) {
            throw new AssertionError("Standard output is not one JSON document; " + this, e);
        }
    }

    @Override
    public String toString() {
        return "exit status " + status + "\n--- standard output\n" + out + "--- standard error\n" + err;
    }
}
