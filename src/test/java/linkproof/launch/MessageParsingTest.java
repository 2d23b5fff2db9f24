package linkproof.launch;

import static linkproof.protocol.PlainFrames.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import linkproof.protocol.Frames;
import linkproof.protocol.Message;
import linkproof.testing.AnyValue;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.NotEmpty;
import net.jqwik.api.constraints.Size;

/** What arrives from another process: frames on a control channel, and the invitation through PMI. */
class MessageParsingTest {
    private static final Message SAMPLE = new Message.Finish(7, List.of(new Message.Credit(7, 1 << 20, 64, 4)));

    @Property(seed = "5", tries = 300)
    void anyTextArrivesAsItWasSent(@ForAll String text) throws IOException {
        Message message = new Message.Refused(text);
        assertThat(read(frame(message))).contains(message);
    }

    @Property(seed = "5", tries = 1000)
    void everyMessageArrivesAsItWasSent(@ForAll long seed) throws IOException {
        Message message = new AnyValue(seed).of(Message.class);
        assertThat(read(frame(message))).contains(message);
    }

    /** By these bytes, two releases that meet in one run can name each other's versions. */
    @Example
    void helloNeverChanges() {
        assertThat(HexFormat.of().formatHex(frame(new Message.Hello("n1", "0.1.0", 0))))
                .isEqualTo("0000000f" + "b2d19821" + "00" + "026e31" + "05302e312e30" + "00");
    }

    @Example
    void messagesNestedWithoutEndAreRejected() {
        Message nested = Stream.iterate(SAMPLE, inner -> new Message.Together(inner, SAMPLE))
                .skip(50)
                .findFirst()
                .orElseThrow();
        assertThat(catchThrowable(() -> read(frame(nested)))).isInstanceOf(IOException.class);
    }

    @Property(seed = "5", tries = 500)
    void randomBytesAreNeverAMessage(@ForAll @Size(min = 1, max = 200) byte[] body) {
        byte[] frame = ByteBuffer.allocate(Integer.BYTES + body.length)
                .putInt(body.length)
                .put(body)
                .array();
        assertThat(catchThrowable(() -> read(frame))).isInstanceOf(IOException.class);
    }

    @Property(seed = "5", tries = 2000)
    void aDamagedFrameIsReadOrRejectedAndNeverCrashesTheReader(@ForAll @IntRange(max = 999) int at, @ForAll byte value)
            throws IOException {
        byte[] frame = frame(SAMPLE);
        frame[at % frame.length] = value;
        assertThat(Optional.ofNullable(catchThrowable(() -> read(frame))).stream())
                .allMatch(IOException.class::isInstance);
    }

    @Property(seed = "5", tries = 200)
    void aFrameThatIsCutShortIsRejected(@ForAll @IntRange(max = 999) int kept) throws IOException {
        byte[] frame = frame(SAMPLE);
        assertThat(catchThrowable(() -> read(Arrays.copyOf(frame, kept % frame.length))))
                .isInstanceOf(IOException.class);
    }

    @Property(seed = "5", tries = 200)
    void aLengthPastTheLimitIsRejectedBeforeAnythingIsRead(@ForAll @IntRange(min = (4 << 20) + 1) int length) {
        for (int claimed : List.of(length, -length)) {
            assertThat(catchThrowable(() -> read(
                            ByteBuffer.allocate(Integer.BYTES).putInt(claimed).array())))
                    .hasMessageContaining("above the limit");
        }
    }

    @Property(seed = "5", tries = 100)
    void anInvitationIsOneWordThatReadsBack(
            @ForAll @Size(min = 1, max = 16) List<@AlphaChars @NotEmpty String> hosts,
            @ForAll @IntRange(min = 1, max = 65_535) int port)
            throws IOException {
        Invitation invitation = new Invitation(new Venue(hosts, List.of(port)), Token.random());
        assertThat(invitation.encode()).doesNotContain(" ", "=");
        assertThat(Invitation.decode(invitation.encode())).isEqualTo(invitation);
    }

    private static byte[] frame(Message message) {
        ByteBuffer frame = Frames.of(message);
        return Arrays.copyOf(frame.array(), frame.limit());
    }
}
