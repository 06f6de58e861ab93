package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Reply;
import io.tinyhop.client.Team;
import io.tinyhop.openapi.ApiDocument;
import io.tinyhop.openapi.ApiDocument.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Sends every operation's example as every kind of caller, and holds it to its x-access. {@link
 * TeamAccessWalkTest} does the same for x-team.
 */
class AccessWalkTest extends Journey {
  private enum Who {
    NOBODY,
    ANOTHER_USER,
    OWNERS_READ_KEY,
    ADMINS_WRITE_KEY,
    ADMIN,
    /** Shows that the others' 404 is for something that exists. */
    OWNER
  }

  private record Refusal(int status, String cause) {}

  private static final Refusal UNAUTHENTICATED = new Refusal(401, "unauthenticated");
  private static final Refusal FORBIDDEN = new Refusal(403, "forbidden");
  private static final Refusal NOT_FOUND = new Refusal(404, "not-found");

  private Client operator;

  @BeforeAll
  void signInTheOperator() {
    operator = admin();
  }

  @TestFactory
  Stream<DynamicTest> everyOperationKeepsItsRule() {
    var document = ApiDocument.parse(anyone.get("/api/openapi").expect(200).body());
    assertThat(document.operations()).isNotEmpty();
    Map<Who, Client> shared = newCallers();

    return document.operations().stream()
        .filter(operation -> !operation.path().startsWith(TeamAccessWalkTest.OF_A_TEAM))
        .map(
            operation ->
                dynamicTest(
                    operation.toString(),
                    () -> {
                      assertThat(operation.access())
                          .as("x-access of %s", operation)
                          .isIn("anyone", "account", "session", "admin");
                      // These may sign their caller out, or delete the account.
                      boolean mayEndCallers =
                          operation.access().equals("session") && !operation.method().equals("GET");
                      Map<Who, Client> callers = mayEndCallers ? newCallers() : shared;
                      var admitted = new ArrayList<Who>();
                      var refused = new ArrayList<Who>();
                      for (Who who : Who.values()) {
                        (refusalOf(operation, who).isEmpty() ? admitted : refused).add(who);
                      }
                      // Refusals change nothing, so they can share their targets.
                      walk(document, operation, refused, callers);
                      admitted.forEach(who -> walk(document, operation, List.of(who), callers));
                    }));
  }

  private static Optional<Refusal> refusalOf(Operation operation, Who who) {
    String rule = operation.access();
    if (operation.path().matches("/api/(password-resets|email-confirmations)/.*")) {
      return Optional.of(NOT_FOUND); // Only a mail has their tokens: see MailTest.
    } else if (rule.equals("anyone")) {
      return Optional.empty();
    } else if (who == Who.NOBODY) {
      return Optional.of(UNAUTHENTICATED);
    }
    boolean admitted =
        switch (rule) {
          case "account" -> who != Who.OWNERS_READ_KEY || operation.method().equals("GET");
          case "session" -> who != Who.OWNERS_READ_KEY && who != Who.ADMINS_WRITE_KEY;
          default -> who == Who.ADMIN;
        };
    if (!admitted) {
      return Optional.of(FORBIDDEN);
    } else if (operation.path().equals("/api/directory")) {
      return Optional.of(NOT_FOUND); // This stack has no staff domain: see StaffLinksTest.
    } else if (operation.toString().matches("(PUT|DELETE) /api/me/second-factor")) {
      return Optional.of(new Refusal(409, "conflict")); // None was begun: see SecondFactorTest.
    } else if (operation.path().equals("/api/oidc/connect")) {
      return Optional.of(new Refusal(409, "conflict")); // This stack has no provider.
    } else if (who == Who.ADMIN && operation.toString().equals("DELETE /api/me")) {
      return Optional.of(new Refusal(409, "conflict")); // So that one admin always remains.
    }
    boolean namesWhatIsOwned = !rule.equals("admin") && operation.path().contains("{");
    boolean owns = who == Who.OWNER || who == Who.OWNERS_READ_KEY;
    return namesWhatIsOwned && !owns ? Optional.of(NOT_FOUND) : Optional.empty();
  }

  private void walk(
      ApiDocument document, Operation operation, List<Who> walkers, Map<Who, Client> callers) {
    Client holder = Objects.requireNonNull(callers.get(Who.OWNER));

    Map<String, String> targets = newTargets(operation, holder);
    if (operation.path().endsWith("/transfers")) {
      Team recipient = Team.madeBy(operator);
      walkers.stream()
          .filter(who -> who != Who.NOBODY)
          .map(who -> callers.get(who).get("/api/me").text("/username"))
          .forEach(
              name ->
                  operator
                      .put(recipient.path() + "/members/" + name, Map.of("role", "editor"))
                      .expect(200));
      targets.put("recipient", recipient.id());
    }
    var examples = new ExampleRequests(document, targets);
    Optional<Operation> put =
        document
            .find("PUT", operation.path())
            .filter(_ -> operation.path().matches("/api/(?!me/second-factor).*"));
    if (operation.method().equals("DELETE")) {
      put.ifPresent(making -> examples.send(operator, making).expect(200, 201, 204));
    }
    Supplier<List<String>> state =
        () -> {
          var seen = new ArrayList<String>();
          seen.add(holder.get("/api/me").expect(200).body());
          seen.add(holder.get("/api/links?limit=5").expect(200).body());
          seen.add(holder.get("/api/keys").expect(200).json().findValuesAsText("id").toString());
          if (operation.access().equals("admin")) {
            document
                .find("GET", operation.path())
                .or(() -> document.find("GET", operation.path().replaceAll("/\\{\\w+}$", "")))
                .or(
                    () ->
                        document.find("GET", operation.path().replaceAll("/\\{host}/files/.*", "")))
                .map(reading -> examples.send(operator, reading).expect(200).body())
                // The end of a budget's window moves by itself.
                .ifPresent(body -> seen.add(body.replaceAll("\"resetsAt\":\"[^\"]*\"", "")));
          }
          return seen;
        };

    try {
      for (Who who : walkers) {
        Client caller = Objects.requireNonNull(callers.get(who));
        Optional<Refusal> refusal = refusalOf(operation, who);
        if (refusal.isEmpty()) {
          Reply reply = examples.send(caller, operation);
          assertThat(reply.status())
              .as("%s as %s: %s", operation, who, reply.body())
              .isLessThan(400);
          examples.assertDocumented(operation, who, reply);
          if (reply.status() == 202 && !reply.body().isEmpty()) {
            new Imports(caller)
                .awaitEnd(reply.header("Location")); // Its link would look like a later change.
          }
          continue;
        }
        boolean writes = !operation.method().equals("GET");
        List<String> before = writes ? state.get() : List.of();
        Reply reply = examples.send(caller, operation);
        assertThat(reply.status())
            .as("%s as %s: %s", operation, who, reply.body())
            .isEqualTo(refusal.get().status());
        assertProblem(reply, refusal.get().status(), refusal.get().cause());
        examples.assertDocumented(operation, who, reply);
        if (writes) {
          assertThat(state.get()).as("after %s as %s", operation, who).isEqualTo(before);
        }
      }
    } finally {
      put.flatMap(_ -> document.find("DELETE", operation.path()))
          .ifPresent(undoing -> examples.send(operator, undoing));
      // A visited link's count would rise later, and look like a change.
      if (targets.containsKey("code")) {
        holder.delete("/api/links/" + targets.get("code"));
      }
    }
  }

  /** What the operation is to act on. Nothing that another journey uses is among it. */
  private Map<String, String> newTargets(Operation operation, Client holder) {
    String path = operation.path();
    String unused = "walk-" + UUID.randomUUID();
    var targets =
        new HashMap<>(Map.of("username", unused, "suffix", unused, "host", unused + ".example"));

    if (path.matches(".*/(certificate|missed|pages/.*)")) {
      targets.put("host", "localhost");
    }
    if (path.contains("{username}")
        || path.contains("{name}")
        || path.matches("/api/(signin|session)")) {
      register(unused, "user");
    }
    if (path.contains("{code}")) {
      Map<String, Object> fields =
          operation.toString().equals("POST /{code}")
              ? Map.of("url", newUrl(), "password", ExampleRequests.PASSWORD)
              : operation.toString().matches("(PUT|PATCH|DELETE) /\\{code}")
                  ? Map.of("url", newUrl(), "redirectStatus", 307)
                  : Map.of("url", newUrl());
      targets.put("code", holder.create(fields).code());
    }
    if (path.startsWith("/api/tags/")) {
      targets.put("code", holder.create(Map.of("url", newUrl(), "tags", List.of(unused))).code());
      targets.put("name", unused);
    } else if (path.endsWith("/restore")) {
      holder.deleteLink(targets.get("code"));
    } else if (path.contains("/files/")) {
      targets.put("host", stack.address().getHost());
    }
    if (path.startsWith("/api/imports/{id}")) {
      targets.put(
          "id", new Imports(holder).run("url\n" + newUrl() + "\njavascript:1").get("id").asText());
    } else if (path.startsWith("/api/transfers/{id}")) {
      targets.put(
          "id",
          new Imports(holder).awaitEnd(Team.madeBy(holder).takeAllFrom(holder)).get("id").asText());
    } else if (path.equals("/api/admin/reports/{id}")) {
      anyone.post("/api/reports", Map.of("shortUrl", newUrl(), "reason", unused)).expect(202);
      targets.put("id", operator.get("/api/admin/reports").text("/items/0/id"));
    } else if (path.startsWith("/api/invitations/")) {
      targets.put("token", Team.madeBy(operator).invite("viewer"));
    } else if (path.contains("{id}")) {
      targets.put("id", newKey(holder, "read").text("/id"));
    }
    targets.putAll(ExampleRequests.reportTargets(path, holder, UnaryOperator.identity()));
    return targets;
  }

  private Map<Who, Client> newCallers() {
    Client holder = newAccount("user");
    Client newAdmin = newAccount("admin");
    return Map.of(
        Who.NOBODY,
        anyone,
        Who.ANOTHER_USER,
        newAccount("user"),
        Who.OWNERS_READ_KEY,
        anyone.withToken(newKey(holder, "read").text("/key")),
        Who.ADMINS_WRITE_KEY,
        anyone.withToken(newKey(newAdmin, "write").text("/key")),
        Who.ADMIN,
        newAdmin,
        Who.OWNER,
        holder);
  }

  private Client newAccount(String role) {
    String username = "walk-" + UUID.randomUUID();
    register(username, role);
    return anyone.withToken(
        anyone.signIn(username, ExampleRequests.PASSWORD).expect(200).text("/token"));
  }

  private void register(String username, String role) {
    var fields = Map.of("username", username, "password", ExampleRequests.PASSWORD, "role", role);
    operator.post("/api/admin/users", fields).expect(201);
  }

  private static Reply newKey(Client account, String scope) {
    return account.post("/api/keys", Map.of("name", "Walk", "scope", scope)).expect(201);
  }
}
