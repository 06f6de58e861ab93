package io.tinyhop.service.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretFilesTest {
  @TempDir Path folder;

  private String read(Path file) {
    return new SmallRyeConfigBuilder()
        .addDefaultInterceptors()
        .withSources(new SecretFiles(Map.of("TINYHOP_SECRET_FILE", file.toString())))
        .withDefaultValue("secret", "${TINYHOP_SECRET:fallback}")
        .build()
        .getValue("secret", String.class);
  }

  @Test
  void aSecretArrivesAsWrittenWithoutItsLineEnd() throws IOException {
    String secret = "amqp://a:p${x}$$q$@host";
    assertThat(read(Files.writeString(folder.resolve("secret"), secret + "\n"))).isEqualTo(secret);
  }

  @Test
  void aMissingFileIsNamed() {
    assertThatThrownBy(() -> read(folder.resolve("absent")))
        .hasMessageContaining("TINYHOP_SECRET_FILE");
  }
}
