package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A deleted link stays restorable, however its owner uses its code again. */
class ReusedCodesTest extends Journey {
  private static String unused() {
    return "r" + UUID.randomUUID();
  }

  private static Link deleted(Client user, Link link) {
    List<Link> found =
        user.items("/api/links?status=deleted", Link::from).stream()
            .filter(other -> other.id().equals(link.id()))
            .toList();
    assertThat(found).hasSize(1);
    return found.getFirst();
  }

  private void assertLeads(String code, String url) {
    replicas()
        .forEach(
            replica ->
                onceItHasSpread()
                    .untilAsserted(
                        () ->
                            assertThat(
                                    anyone
                                        .at(replica)
                                        .head("/" + code)
                                        .headers()
                                        .firstValue("Location"))
                                .contains(url)));
  }

  @Test
  void shorteningItsUrlAgainLeavesItItsClicksAndItsSharedPage() {
    Link link = owner.create(Map.of("url", newUrl(), "title", "First"));
    String token =
        owner.post("/api/shares", Map.of("code", link.code())).expect(201).text("/token");
    inBrowser(anyone).visit(link.code()).expect(302);
    counted(owner, link, 1);
    owner.deleteLink(link.code());

    Link successor = owner.create(link.url());
    Link aside = deleted(owner, link);

    assertThat(successor.code()).isEqualTo(link.code()).isNotEqualTo(aside.code());
    assertThat(successor.clicks()).isZero();
    assertProblem(anyone.visit(aside.code()), 410, "deleted");
    Reply restored = owner.post("/api/links/" + aside.code() + "/restore", Map.of()).expect(200);
    assertThat(restored.text("/title")).isEqualTo("First");
    assertThat(Link.from(restored.json()))
        .extracting(Link::id, Link::clicks, Link::expiresAt)
        .containsExactly(link.id(), 1L, link.expiresAt());
    assertLeads(aside.code(), link.url());
    assertThat(anyone.get("/api/shared/" + token).expect(200).text("/clicks")).isEqualTo("1");
  }

  /** Of three codes, the first is the link's key, and the last its current one. */
  @ParameterizedTest
  @CsvSource({
    "0,create",
    "1,create",
    "2,create",
    "0,rename",
    "1,rename",
    "2,rename",
    "0,import",
    "1,import",
    "2,import"
  })
  void itLosesOnlyTheCodeThatIsUsedAgain(int taken, String way) {
    List<String> codes = List.of(unused(), unused(), unused());
    Link link = owner.create(Map.of("url", newUrl(), "alias", codes.getFirst()));
    codes.forEach(
        code -> owner.patch("/api/links/" + link.code(), Map.of("alias", code)).expect(200));
    owner.deleteLink(link.code());

    String url = newUrl();
    switch (way) {
      case "create" -> owner.create(Map.of("url", url, "alias", codes.get(taken)));
      case "rename" ->
          owner
              .patch("/api/links/" + owner.create(url).code(), Map.of("alias", codes.get(taken)))
              .expect(200);
      default -> new Imports(owner).run("url,alias\n" + url + "," + codes.get(taken));
    }

    Link aside = deleted(owner, link);
    assertThat(aside.code().equals(codes.getLast())).isEqualTo(taken != 2);
    owner.post("/api/links/" + aside.code() + "/restore", Map.of()).expect(200);
    assertLeads(aside.code(), link.url());
    codes.forEach(code -> assertLeads(code, code.equals(codes.get(taken)) ? url : link.url()));
  }

  @Test
  void itGetsAnotherCodeWhenItsDomainBeginsToIgnoreCase() {
    String domain = UUID.randomUUID() + ".example";
    admin().put("/api/admin/domains/" + domain, Map.of()).expect(200);
    Link link = owner.create(Map.of("url", newUrl(), "alias", "Menu", "domain", domain));
    owner.create(Map.of("url", newUrl(), "alias", "menu", "domain", domain));
    owner.delete("/api/links/Menu?domain=" + domain).expect(204);

    admin().put("/api/admin/domains/" + domain, Map.of("ignoreCase", true)).expect(200);

    assertThat(
            owner
                .post(
                    "/api/links/" + deleted(owner, link).code() + "/restore?domain=" + domain,
                    Map.of())
                .expect(200)
                .text("/id"))
        .isEqualTo(link.id());
  }
}
