package io.tinyhop.client;

import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A team, and the account that made it. */
public record Team(String id, Client owner) {
  public static Team madeBy(Client owner) {
    return new Team(
        owner
            .post("/api/teams", Map.of("name", "Team " + UUID.randomUUID()))
            .expect(201)
            .text("/id"),
        owner);
  }

  public String path() {
    return "/api/teams/" + id;
  }

  /** The path with this team added to its query. */
  public String at(String path) {
    return path + (path.contains("?") ? "&" : "?") + "team=" + id;
  }

  /** Returns the invitation's token. */
  public String invite(String role) {
    return owner.post(path() + "/invitations", Map.of("role", role)).expect(201).text("/token");
  }

  public Client admit(Client newcomer, String role) {
    newcomer.post("/api/invitations/" + invite(role), Map.of()).expect(200);
    return newcomer;
  }

  /** The caller who shows a new key of the team. */
  public Client key(String scope) {
    return owner.withToken(
        owner
            .post("/api/keys", Map.of("name", "Robot", "scope", scope, "team", id))
            .expect(201)
            .text("/key"));
  }

  public Link create(Map<String, ?> fields) {
    return Link.from(owner.post(at("/api/links"), fields).expect(200, 201).json());
  }

  public List<Link> links() {
    return owner.items(at("/api/links?limit=1000"), Link::from);
  }

  /** Starts to move all of the giver's links here, and returns the address of the progress. */
  public String takeAllFrom(Client giver) {
    return giver
        .post("/api/transfers", Map.of("to", Map.of("team", id), "all", true))
        .expect(202)
        .header("Location");
  }
}
