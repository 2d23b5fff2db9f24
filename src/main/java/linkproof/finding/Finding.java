package linkproof.finding;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import linkproof.Spelling;
import linkproof.fabric.Direction;
import linkproof.fabric.End;
import org.jspecify.annotations.Nullable;

/**
 * One fault: the part, what is wrong with it, and the evidence.
 *
 * @param id the same for the same fault in another run, so it holds no rank, figure or time
 * @param cause a short word for scripts, such as {@code slow} or {@code port-down}
 * @param suspects the candidates, where the evidence cannot choose
 * @param suspectSwitches the candidates that are leaf switches or their uplinks
 * @param suspectRails the candidates that are whole rails
 * @param message what was measured, then what to check
 * @param age null without a history
 */
public record Finding(
        String id,
        Kind kind,
        String cause,
        Severity severity,
        @Nullable Integer rank,
        @Nullable String host,
        @Nullable String nic,
        @Nullable Integer rail,
        @Nullable Direction direction,
        @Nullable End src,
        @Nullable End dst,
        @JsonProperty("switch") @Nullable String switchName,
        @Nullable String switchPort,
        List<Suspect> suspects,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> suspectSwitches,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Integer> suspectRails,
        String message,
        @Nullable Age age) {

    public Finding {
        suspectSwitches = suspectSwitches == null ? List.of() : suspectSwitches;
        suspectRails = suspectRails == null ? List.of() : suspectRails;
    }

    /** The sort of part that a finding names. */
    public enum Kind {
        NIC,
        NODE,
        PAIR,
        RAIL,
        SWITCH,
        CABLING,
        /** The path between a NIC and its GPU. */
        GPU,
        FABRIC,
        REGRESSION,
        CONGESTION,
        PREFLIGHT;

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    /** A NIC, or a whole node where {@code nic} is null, that may be at fault. */
    public record Suspect(
            int rank,
            String host,
            @Nullable String nic,
            @Nullable Direction direction) {}

    public Finding aged(Age known) {
        return with(message, known);
    }

    /** This finding with one more sentence of evidence. */
    public Finding adding(String sentence) {
        return with(message + " " + sentence, age);
    }

    private Finding with(String newMessage, @Nullable Age newAge) {
        return new Finding(
                id,
                kind,
                cause,
                severity,
                rank,
                host,
                nic,
                rail,
                direction,
                src,
                dst,
                switchName,
                switchPort,
                suspects,
                suspectSwitches,
                suspectRails,
                newMessage,
                newAge);
    }

    /** Starts a failing finding; the draft's methods name the part. */
    public static FindingDraft of(Kind kind, String cause) {
        return new FindingDraft(kind, cause);
    }
}
