package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tinyhop.client.Imports;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ImportFaultsTest extends Drill {
  @Test
  void anImportWhoseInstanceDiesFailsAndTheSameFileCompletesIt() {
    String prefix = UUID.randomUUID().toString().substring(0, 8);
    String file =
        "code,url,clicks\n"
            + IntStream.range(0, 20_000)
                .mapToObj(i -> prefix + i + ",https://example.com/" + i + ",7\n")
                .collect(Collectors.joining());
    var imports = new Imports(owner);
    String address = imports.start("", BodyPublishers.ofString(file));
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(30))
        .until(() -> owner.get("/api/links/" + prefix + "0").status() == 200);

    kill("link-service");
    mend();

    await().atMost(Duration.ofSeconds(10)).until(() -> owner.get(address).status() == 200);
    JsonNode failed = imports.awaitEnd(address);
    assertThat(failed.get("state").asText()).isEqualTo("failed");
    assertThat(failed.at("/problems/0/message").asText()).contains("same file");
    JsonNode again = imports.run(file);
    assertThat(again.get("unchanged").asInt()).isPositive();
    assertThat(again.get("unchanged").asInt() + again.get("imported").asInt()).isEqualTo(20_000);
    assertThat(owner.links()).hasSize(20_000).allMatch(link -> link.clicks() == 7);
  }
}
