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
  /** One run of a script. An argument is bytes, or anything with a text form. */
  public record Call(RedisScript script, List<String> keys, List<?> arguments) {
    Request byDigest() {
      return completed(Request.cmd(Command.EVALSHA).arg(script.digest));
    }

    Request byText() {
      return completed(Request.cmd(Command.EVAL).arg(script.text));
    }

    private Request completed(Request request) {
      request.arg(keys.size());
      keys.forEach(request::arg);
      for (Object argument : arguments) {
        request.arg(argument instanceof byte[] bytes ? bytes : argument.toString().getBytes(UTF_8));
      }
      return request;
    }
  }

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

  public Call with(List<String> keys, Object... arguments) {
    return new Call(this, keys, List.of(arguments));
  }
}
