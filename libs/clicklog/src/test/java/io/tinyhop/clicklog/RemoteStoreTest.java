package io.tinyhop.clicklog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tinyhop.service.problems.Problem;
import io.tinyhop.testing.SeaweedFs;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

@Tag("slow")
class RemoteStoreTest {
  /** Counts the SDK's calls. The SDK finds it through the file {@code execution.interceptors}. */
  public static final class Requests implements ExecutionInterceptor {
    static final AtomicInteger MADE = new AtomicInteger();

    @Override
    public void beforeExecution(Context.BeforeExecution call, ExecutionAttributes attributes) {
      MADE.incrementAndGet();
    }
  }

  private record Settings(
      Optional<String> bucket,
      Optional<URI> endpoint,
      String region,
      Optional<String> accessKey,
      Optional<String> secretKey)
      implements S3Access.Settings {}

  @Test
  void aThousandObjectsAreDeletedWithOneRequest(@TempDir Path folder) throws Exception {
    try (SeaweedFs s3 = new SeaweedFs(folder)) {
      s3.launch();
      RemoteStore store = storeOf(s3.settings());
      byte[] content = {7};
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .untilAsserted(() -> store.put("kept", ByteBuffer.wrap(content)));
      List<String> keys = IntStream.range(0, 1001).mapToObj(n -> "clicks/" + n).toList();
      // The rest stand for objects that a run deleted just before it was killed.
      List<String> present = List.of(keys.getFirst(), keys.get(999), keys.getLast());
      present.forEach(key -> store.put(key, ByteBuffer.wrap(content)));
      Requests.MADE.set(0);

      store.delete(keys);

      assertThat(Requests.MADE).hasValue(2);
      for (String key : present) {
        assertThatThrownBy(() -> store.get(new LogPart.Copy(key, 0), 1))
            .isInstanceOf(Problem.class);
      }
      assertThat(store.get(new LogPart.Copy("kept", 0), 1)).isEqualTo(content);
      ProcessHandle server = s3.process();
      server.destroyForcibly();
      server.onExit().join();
      assertThatThrownBy(() -> store.delete(List.of("kept"))).isInstanceOf(Problem.class);
    }
  }

  private static RemoteStore storeOf(Map<String, String> settings) {
    return new RemoteStore(
        new Settings(
            Optional.of(SeaweedFs.BUCKET),
            Optional.of(URI.create(settings.get("TINYHOP_S3_ENDPOINT"))),
            "us-east-1",
            Optional.of(settings.get("TINYHOP_S3_ACCESS_KEY")),
            Optional.of(settings.get("TINYHOP_S3_SECRET_KEY"))));
  }
}
