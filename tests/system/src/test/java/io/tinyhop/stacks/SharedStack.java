package io.tinyhop.stacks;

import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Ports;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/** Gives the tests of one JVM the same running stack, and takes it down after the last one. */
public final class SharedStack extends TypeBasedParameterResolver<Stack> {
  public static final Path HOME =
      Checkout.root()
          .resolve("tests/system/target/journeys-" + Integer.getInteger("tinyhop.fork", 1));

  public static final String ADMIN_USERNAME = "first-admin";
  public static final String ADMIN_PASSWORD = UUID.randomUUID().toString();

  private record Running(Stack stack) implements AutoCloseable {
    @Override
    public void close() {
      stack.down();
      new Nodes().killAll();
    }
  }

  @Override
  public Stack resolveParameter(ParameterContext parameter, ExtensionContext context) {
    // Not the root context's store: Surefire gives each class a root of its own when JVMs share
    // them.
    Stack stack =
        context
            .getStore(
                ExtensionContext.StoreScope.LAUNCHER_SESSION, ExtensionContext.Namespace.GLOBAL)
            .computeIfAbsent(Running.class, type -> start(), Running.class)
            .stack();
    // For each class anew, since some tests empty Redis.
    liftLimits(stack);
    return stack;
  }

  private static Running start() {
    var settings =
        new HashMap<>(
            Map.of(
                "TINYHOP_PORT", String.valueOf(Ports.free()),
                "TINYHOP_LIMITS", "on",
                "TINYHOP_REDIRECT_REPLICAS", "2",
                "TINYHOP_WORKER_REPLICAS", "2",
                "TINYHOP_CLICK_QUEUES", "2",
                "TINYHOP_EXTRA_SCHEMES", "mailto,tel,market"));
    // Only the tests' own receivers of webhooks listen there.
    settings.put("TINYHOP_OUTBOUND_ALLOW", "127.0.0.9/32");
    settings.put("TINYHOP_METRICS_PORT", String.valueOf(Ports.free()));
    settings.put("TINYHOP_ADMIN_USERNAME", ADMIN_USERNAME);
    settings.put("TINYHOP_ADMIN_PASSWORD", ADMIN_PASSWORD);
    // The last run's logs stay until now, for whoever has a failure to look into.
    org.assertj.core.util.Files.delete(HOME.toFile());
    var nodes = new Nodes();
    Runtime.getRuntime().addShutdownHook(new Thread(nodes::killAll));
    try {
      settings.putAll(Topology.chosen().start(nodes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var stack = Stacks.in(HOME, settings);
    // Also covers a start that fails halfway, and Ctrl-C.
    Runtime.getRuntime().addShutdownHook(new Thread(stack::down));
    stack.up();
    return new Running(stack);
  }

  /** Every call still asks Redis. A test of a limit sets knobs for a suffix of its own. */
  private static void liftLimits(Stack stack) {
    var anyone = new Client(stack.address());
    String token =
        await()
            .atMost(Duration.ofSeconds(30))
            .until(
                () -> anyone.signIn(ADMIN_USERNAME, ADMIN_PASSWORD), reply -> reply.status() == 200)
            .text("/token");
    Client admin = anyone.withToken(token);
    // The tests make more teams as this admin than a person would.
    admin.patch("/api/admin/users/" + ADMIN_USERNAME, Map.of("maxTeams", 10_000)).expect(200);
    Map.of("/api/admin/throttles", "rps", "/api/admin/budgets", "bytes")
        .forEach(
            (path, knob) ->
                await()
                    .atMost(Duration.ofSeconds(30))
                    .ignoreExceptions()
                    .untilAsserted(
                        () -> {
                          for (String name :
                              admin.get(path).expect(200).json().findValuesAsText("name")) {
                            admin.put(path + "/" + name, Map.of(knob, -1)).expect(200);
                          }
                        }));
  }
}
