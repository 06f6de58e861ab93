package io.tinyhop.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;

/** A Lua script, which {@link RedisCalls} runs. */
public final class RedisScript {
  private final String text;
  private final String digest;

  public RedisScript(String text) {
    this.text = text;
    this.digest = HexFormat.of().formatHex(Digests.of("SHA-1", text));
  }

  /** Reads the script from a resource beside a class. */
  public static RedisScript beside(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
      return new RedisScript(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String text() {
    return text;
  }

  Request byDigest(List<String> keys, Object[] arguments) {
    return with(Request.cmd(Command.EVALSHA).arg(digest), keys, arguments);
  }

  Request byText(List<String> keys, Object[] arguments) {
    return with(Request.cmd(Command.EVAL).arg(text), keys, arguments);
  }

  private static Request with(Request request, List<String> keys, Object[] arguments) {
    request.arg(keys.size());
    keys.forEach(request::arg);
    for (Object argument : arguments) {
      request.arg(argument instanceof byte[] bytes ? bytes : argument.toString().getBytes(UTF_8));
    }
    return request;
  }
}
