package linkproof.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenTest {
    @TempDir
    Path home;

    @Test
    void ranksThatStartTogetherMakeOnePrivateFile() throws IOException {
        var ranks = Stream.generate(() -> CompletableFuture.supplyAsync(this::read, Thread::startVirtualThread))
                .limit(32)
                .toList();
        assertThat(ranks.stream().map(CompletableFuture::join).distinct()).hasSize(1);
        assertThat(home.toFile().list()).containsExactly(Token.FILE);
        assertThat(Files.getPosixFilePermissions(home.resolve(Token.FILE)))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aFileThatOthersCanReadIsRefused() throws IOException {
        read();
        Files.setPosixFilePermissions(home.resolve(Token.FILE), PosixFilePermissions.fromString("rw-r-----"));
        assertThatThrownBy(this::read).hasMessageContaining("Other users have access");
    }

    @Test
    void withNoHomeTheVariableIsAskedFor() throws IOException {
        Files.delete(home);
        assertThatThrownBy(this::read).hasMessageContaining("same secret in LINKPROOF_TOKEN");
    }

    @Test
    void eachJobHasATokenOfItsOwn() {
        assertThat(read().forJob("7.0")).isEqualTo(read().forJob("7.0")).isNotIn(read(), read().forJob("7.1"));
    }

    private Token read() {
        return Token.inHome(new Variables(Map.of("HOME", home.toString())));
    }
}
