package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import io.tinyhop.runner.Stack;
import io.tinyhop.servers.Toolchain;
import io.tinyhop.stacks.Commands;
import io.tinyhop.stacks.SharedStack;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;

/** What every fault test starts from: a whole, healthy stack, and the means to break it. */
@ExtendWith(SharedStack.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Drill {
  static final List<String> REDIRECTORS = List.of("redirect-service", "redirect-service-2");
  static final List<String> WORKERS = List.of("counter-worker", "counter-worker-2");

  Stack stack;
  Client anyone;
  Client owner;

  private final Set<String> frozen = new HashSet<>();
  private final List<Traffic> loads = new ArrayList<>();

  @BeforeAll
  final void signIn(Stack running) {
    stack = running;
    anyone = new Client(stack.address());
    owner = anyone.newAccount().client();
  }

  /** Thaws what is frozen and starts what is down. Whatever stayed up must recover by itself. */
  @AfterEach
  final void mendAndStopTheLoad() {
    loads.forEach(Traffic::close);
    loads.clear();
    mend();
  }

  void mend() {
    frozen.forEach(name -> signal("CONT", name));
    frozen.clear();
    stack.up();
  }

  Traffic startTraffic() {
    loads.add(new Traffic(anyone, replicas(anyone)));
    return loads.getLast();
  }

  void kill(String name) {
    stack.process(name).orElseThrow().destroyForcibly();
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .until(() -> stack.process(name).isEmpty());
  }

  void freeze(String name) {
    frozen.add(name);
    signal("STOP", name);
  }

  private void signal(String signal, String name) {
    Commands.run(
        Map.of(), "sh", "-c", "kill -" + signal + " " + stack.process(name).orElseThrow().pid());
  }

  String redis(String name, String... command) {
    List<String> words =
        new ArrayList<>(
            List.of(Toolchain.program("redis-cli").toString(), "-e", "-p", "" + stack.port(name)));
    words.addAll(List.of(command));
    return Commands.run(Map.of(), words.toArray(String[]::new)).strip();
  }

  /** The caller at each redirect-service's own port. */
  List<Client> replicas(Client caller) {
    return REDIRECTORS.stream()
        .map(name -> caller.at(URI.create("http://127.0.0.1:" + stack.port(name))))
        .toList();
  }

  Client management(String service) {
    return new Client(URI.create("http://127.0.0.1:" + stack.managementPort(service)))
        .withHeader("Accept", "text/plain, */*");
  }

  /** The sum of a service's series whose names start so. */
  double metric(String service, String name) {
    return management(service)
        .get("/q/metrics")
        .expect(200)
        .body()
        .lines()
        .filter(line -> line.startsWith(name))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .reduce(Double::sum)
        .orElseThrow();
  }

  /** A link that every replica, and Redis, holds. */
  Link cachedLink(Map<String, ?> fields) {
    Map<String, Object> request = new HashMap<>(fields);
    request.put("url", "https://example.com/" + UUID.randomUUID());
    Link link = owner.create(request);
    replicas(owner).forEach(replica -> replica.head("/" + link.code()).expect(302));
    await().until(() -> !redis("redis-cache", "KEYS", "*" + link.code()).isEmpty());
    return link;
  }

  void assertEveryReplicaAnswers(Link link, int status) {
    replicas(anyone)
        .forEach(replica -> assertThat(replica.head("/" + link.code()).status()).isEqualTo(status));
  }

  /** The service gave up by itself: the gateway would answer 504 for one that kept waiting. */
  static void assertUnavailable(Supplier<Reply> call) {
    Reply reply = call.get();
    assertThat(reply.status()).as("%s", reply).isEqualTo(503);
    assertThat(reply.header("Retry-After")).isNotBlank();
    assertThat(reply.text("/type")).isEqualTo("urn:tinyhop:problem:unavailable");
  }
}
