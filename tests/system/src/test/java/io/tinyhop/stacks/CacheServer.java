package io.tinyhop.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Toolchain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One Redis of a stack's cache, as {@code redis-cli} reaches it. The password may be empty. */
public record CacheServer(int port, String password) {
  /** The servers that the services are told of. With Sentinel, these are the sentinels. */
  public static List<CacheServer> listed(Stack stack) {
    return Stream.of(stack.serviceSettings().get("TINYHOP_REDIS_CACHE_URL").split(","))
        .map(URI::create)
        .map(
            url ->
                new CacheServer(
                    url.getPort(), requireNonNullElse(url.getUserInfo(), ":").substring(1)))
        .toList();
  }

  /** The servers that take writes now. */
  public static List<CacheServer> masters(Stack stack) {
    if (Topology.chosen() != Topology.REPLICATED) {
      return listed(stack);
    }
    CacheServer sentinel = listed(stack).getLast();
    String port =
        sentinel.run("SENTINEL", "GET-MASTER-ADDR-BY-NAME", "tinyhop").lines().toList().getLast();
    return List.of(new CacheServer(Integer.parseInt(port), sentinel.password));
  }

  public String run(String... command) {
    var words =
        new ArrayList<>(
            List.of(Toolchain.program("redis-cli").toString(), "-e", "-p", Integer.toString(port)));
    words.addAll(List.of(command));
    var builder = new ProcessBuilder(words).redirectErrorStream(true);
    if (!password.isEmpty()) {
      builder.environment().put("REDISCLI_AUTH", password);
    }
    try {
      Process cli = builder.start();
      String output = cli.inputReader(UTF_8).readAllAsString();
      assertThat(cli.onExit().join().exitValue()).as(output).isZero();
      return output.strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
