package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Reply;
import io.tinyhop.client.Team;
import io.tinyhop.openapi.ApiDocument;
import io.tinyhop.openapi.ApiDocument.Operation;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Sends every operation that can act for a team as everyone in and around one, and holds it to its
 * x-team.
 */
class TeamAccessWalkTest extends Journey {
  static final String OF_A_TEAM = "/api/teams/{id}";
  private static final List<String> ROLES = List.of("viewer", "editor", "owner");

  private enum Who {
    NOBODY(null),
    FORMER_MEMBER(null),
    ANOTHER_TEAMS_OWNER(null),
    ANOTHER_TEAMS_KEY(null),
    ADMIN(null),
    VIEWER("viewer"),
    EDITOR("editor"),
    OWNER("owner"),
    READ_KEY("viewer"),
    WRITE_KEY("editor");

    private final String role;

    Who(String role) {
      this.role = role;
    }

    boolean isKey() {
      return name().endsWith("_KEY");
    }
  }

  private final ApiDocument document = ApiDocument.current();
  private final Map<Who, Account> people = new EnumMap<>(Who.class);
  private Account bystander;
  private Client operator;
  private Client anotherTeamsKey;

  @BeforeAll
  void makeThePeople() {
    operator = admin();
    bystander = anyone.newAccount();
    Stream.of(Who.FORMER_MEMBER, Who.ANOTHER_TEAMS_OWNER, Who.VIEWER, Who.EDITOR, Who.OWNER)
        .forEach(who -> people.put(who, anyone.newAccount()));
    operator
        .patch("/api/admin/users/" + people.get(Who.OWNER).username(), Map.of("maxTeams", 1000))
        .expect(200);
    anotherTeamsKey = Team.madeBy(people.get(Who.ANOTHER_TEAMS_OWNER).client()).key("write");
  }

  @Test
  void whateverTakesATeamSaysWhichRole() {
    assertThat(document.operations())
        .filteredOn(
            operation ->
                operation.path().startsWith(OF_A_TEAM)
                    || operation.definition().toString().contains("parameters/team\""))
        .isNotEmpty()
        .allMatch(operation -> operation.definition().has("x-team"));
  }

  @TestFactory
  Stream<DynamicTest> everyOperationKeepsItsRole() {
    return document.operations().stream()
        .filter(operation -> operation.definition().has("x-team"))
        .map(
            operation ->
                dynamicTest(
                    operation.toString(),
                    () -> {
                      // What changes nothing can share a team.
                      Map<Boolean, List<Who>> byWhetherItWrites =
                          Stream.of(Who.values())
                              .collect(
                                  Collectors.partitioningBy(
                                      who ->
                                          refusalOf(operation, who) == 0
                                              && !operation.method().equals("GET")));
                      walk(operation, byWhetherItWrites.get(false));
                      byWhetherItWrites.get(true).forEach(who -> walk(operation, List.of(who)));
                    }));
  }

  /** 0 for someone who is admitted. */
  private static int refusalOf(Operation operation, Who who) {
    if (who == Who.NOBODY) {
      return 401;
    } else if (who.isKey() && operation.access().equals("session")) {
      return 403;
    } else if (who == Who.ADMIN && operation.path().startsWith(OF_A_TEAM)) {
      return 0;
    } else if (who.role == null) {
      return 404;
    }
    return ROLES.indexOf(who.role) < ROLES.indexOf(operation.definition().get("x-team").asText())
        ? 403
        : 0;
  }

  private void walk(Operation operation, List<Who> walkers) {
    Team team = Team.madeBy(people.get(Who.OWNER).client());
    team.admit(people.get(Who.VIEWER).client(), "viewer");
    team.admit(people.get(Who.EDITOR).client(), "editor");
    team.admit(people.get(Who.FORMER_MEMBER).client(), "owner");
    team.owner()
        .delete(team.path() + "/members/" + people.get(Who.FORMER_MEMBER).username())
        .expect(204);
    Map<String, String> targets = newTargets(operation, team);
    for (Who who : walkers) {
      Client caller =
          switch (who) {
            case NOBODY -> anyone;
            case ADMIN -> operator;
            case ANOTHER_TEAMS_KEY -> anotherTeamsKey;
            case READ_KEY -> team.key("read");
            case WRITE_KEY -> team.key("write");
            default -> people.get(who).client();
          };
      var aimed = new HashMap<>(targets);
      // The team's own keys act for it unasked.
      if (!operation.path().startsWith(OF_A_TEAM) && who != Who.READ_KEY && who != Who.WRITE_KEY) {
        aimed.put("team", team.id());
      }
      var examples = new ExampleRequests(document, aimed);
      String before = logOf(team);
      Reply reply = examples.send(caller, operation);
      examples.assertDocumented(operation, who, reply);
      int refusal = refusalOf(operation, who);
      if (refusal == 0) {
        assertThat(reply.status()).as("%s as %s: %s", operation, who, reply.body()).isLessThan(300);

      } else {
        assertThat(reply.status())
            .as("%s as %s: %s", operation, who, reply.body())
            .isEqualTo(refusal);
        assertThat(logOf(team)).as("after %s as %s", operation, who).isEqualTo(before);
      }
    }
  }

  private static String logOf(Team team) {
    return team.owner().get(team.at("/api/audit?limit=1")).expect(200).body();
  }

  private Map<String, String> newTargets(Operation operation, Team team) {
    String path = operation.path();
    Client holder = team.owner();
    var targets = new HashMap<>(Map.of("id", team.id()));
    targets.putAll(ExampleRequests.reportTargets(path, holder, team::at));
    if (path.contains("{username}")) {
      team.admit(bystander.client(), "viewer");
      targets.put("username", bystander.username());
    } else if (path.contains("{code}")) {
      targets.put("code", team.create(Map.of("url", newUrl())).code());
      if (path.endsWith("/restore")) {
        holder.delete(team.at("/api/links/" + targets.get("code"))).expect(204);
      }
    } else if (path.startsWith("/api/tags/")) {
      team.create(Map.of("url", newUrl(), "tags", List.of("print")));
    } else if (path.contains("{invitation}")) {
      targets.put(
          "invitation",
          holder.post(team.path() + "/invitations", Map.of("role", "viewer")).text("/id"));
    } else if (path.startsWith("/api/imports/{id}")) {
      String id =
          holder
              .send(
                  "POST",
                  team.at("/api/imports"),
                  BodyPublishers.ofString("url\n" + newUrl() + "\njavascript:1"))
              .expect(202)
              .text("/id");
      targets.put(
          "id", new Imports(holder).awaitEnd(team.at("/api/imports/" + id)).get("id").asText());
    } else if (path.startsWith("/api/keys/")) {
      targets.put(
          "id",
          holder.post(team.at("/api/keys"), Map.of("name", "Walk", "scope", "read")).text("/id"));
    } else if (path.equals("/api/transfers")) {
      targets.put("recipient", Team.madeBy(holder).id());
    } else if (path.startsWith("/api/transfers/")) {
      targets.put("id", new Imports(holder).awaitEnd(team.takeAllFrom(holder)).get("id").asText());
    }
    return targets;
  }
}
