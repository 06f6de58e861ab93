package io.tinyhop.stacks;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tinyhop.client.Client;
import io.tinyhop.servers.Launch;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Probe;
import io.tinyhop.servers.Server;
import io.tinyhop.testing.Checkout;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A sign-in provider on loopback, with one realm that has Tinyhop as its client. */
public final class Keycloak implements Server {
  public static final String PASSWORD = UUID.randomUUID().toString();
  public static final String REALM = "/admin/realms/staff";
  private static final String SECRET = UUID.randomUUID().toString();
  private final int port = Ports.free();
  private final Client anyone = new Client(address());

  @Override
  public String name() {
    return "keycloak";
  }

  @Override
  public List<Integer> ports() {
    return List.of(port);
  }

  @Override
  public Launch prepare() {
    Path script = Checkout.root().resolve("tests/system/target/keycloak/keycloak-26.5.6/bin/kc.sh");
    return new Launch(
        List.of(
            "sh",
            script.toString(),
            "start-dev",
            "--db=dev-mem",
            "--http-host=127.0.0.1",
            "--http-port=" + port),
        Map.of(
            "KC_BOOTSTRAP_ADMIN_USERNAME",
            "keeper",
            "KC_BOOTSTRAP_ADMIN_PASSWORD",
            PASSWORD,
            "JAVA_OPTS",
            "-Xmx768m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"),
        List.of());
  }

  @Override
  public boolean isHealthy() {
    return Probe.answersHttp(port, "/realms/master", 200);
  }

  public URI address() {
    return URI.create("http://127.0.0.1:" + port);
  }

  /** Makes the realm as the manual says, and returns what auth-service needs in order to use it. */
  public Map<String, String> serve(URI tinyhop, List<String> groupPaths) {
    Map<String, ?> groupsClaim =
        Map.of(
            "name",
            "groups",
            "protocol",
            "openid-connect",
            "protocolMapper",
            "oidc-group-membership-mapper",
            "config",
            Map.of("claim.name", "groups", "full.path", "true", "id.token.claim", "true"));
    Map<String, ?> client =
        Map.of(
            "id",
            "tinyhop",
            "clientId",
            "tinyhop",
            "secret",
            SECRET,
            "redirectUris",
            List.of(tinyhop + "/api/oidc/callback"),
            "attributes",
            Map.of("pkce.code.challenge.method", "S256"),
            "protocolMappers",
            List.of(groupsClaim));
    admin()
        .post(
            "/admin/realms", Map.of("realm", "staff", "enabled", true, "clients", List.of(client)))
        .expect(201);
    groupPaths.forEach(this::addGroup);
    return Map.of(
        "TINYHOP_OIDC_ISSUER",
        address() + "/realms/staff",
        "TINYHOP_OIDC_CLIENT_ID",
        "tinyhop",
        "TINYHOP_OIDC_CLIENT_SECRET",
        SECRET,
        "TINYHOP_OIDC_LABEL",
        "Keycloak");
  }

  /** Its parent must exist. */
  private void addGroup(String path) {
    int slash = path.lastIndexOf('/');
    String parent = slash == 0 ? "" : "/" + idOf(path.substring(0, slash)) + "/children";
    admin().post(REALM + "/groups" + parent, Map.of("name", path.substring(slash + 1))).expect(201);
  }

  private String idOf(String groupPath) {
    return admin().get(REALM + "/group-by-path" + groupPath).expect(200).text("/id");
  }

  /** Returns the person's address in the admin API. */
  public String addPerson(String username, String email, List<String> groups) {
    var person =
        Map.of(
            "username",
            username,
            "email",
            email,
            "emailVerified",
            true,
            "firstName",
            "Test",
            "lastName",
            "Person",
            "enabled",
            true,
            "groups",
            groups,
            "credentials",
            List.of(Map.of("type", "password", "value", PASSWORD)));
    return URI.create(admin().post(REALM + "/users", person).expect(201).header("Location"))
        .getPath();
  }

  public void takeOutOf(String person, String group) {
    admin().delete(person + "/groups/" + idOf(group)).expect(204);
  }

  public void setAddressVerified(String person, boolean verified) {
    var changed = (ObjectNode) admin().get(person).expect(200).json();
    admin().put(person, changed.put("emailVerified", verified)).expect(204);
  }

  /** Its token lasts a minute. */
  public Client admin() {
    return anyone.withToken(
        anyone
            .withHeader("Content-Type", "application/x-www-form-urlencoded")
            .send(
                "POST",
                "/realms/master/protocol/openid-connect/token",
                BodyPublishers.ofString(
                    "grant_type=password&client_id=admin-cli&username=keeper&password=" + PASSWORD))
            .expect(200)
            .text("/access_token"));
  }
}
