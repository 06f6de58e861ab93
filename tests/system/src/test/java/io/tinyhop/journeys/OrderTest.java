package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Client;
import io.tinyhop.client.Imports;
import io.tinyhop.client.Link;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrderTest extends Journey {
  private static List<String> codesIn(Client caller, String query) {
    return caller.items(
        "/api/links?limit=2&" + query, link -> link.get("code").asText().substring(0, 1));
  }

  @Test
  void linksAreSortedEitherWayAcrossPages() {
    Client sorter = anyone.newAccount().client();
    new Imports(sorter)
        .run(
            "code,url,title,clicks,created,tags\n"
                + """
        b@,https://example.com/1,pear,5,2020-01-03,x
        D@,https://example.com/2,Apple,0,2020-01-01,x
        a@,https://example.com/3,,7,2020-01-05,
        e@,https://example.com/4,fig,900,2020-01-02,x
        C@,https://example.com/5,Grape,60,2020-01-04,
        """
                    .replace("@", UUID.randomUUID().toString()));

    Map.of("code", "a b C D e", "title", "D e C b a", "clicks", "D b a C e", "created", "D e b C a")
        .forEach(
            (sort, codes) -> {
              assertThat(codesIn(sorter, "order=asc&sort=" + sort))
                  .as(sort)
                  .isEqualTo(List.of(codes.split(" ")));
              assertThat(codesIn(sorter, "order=desc&sort=" + sort))
                  .as(sort)
                  .isEqualTo(List.of(codes.split(" ")).reversed());
            });
    assertThat(codesIn(sorter, "sort=clicks&tag=x&status=active")).containsExactly("e", "b", "D");
    assertInvalid(sorter.get("/api/links?sort=size"), "sort");
    assertInvalid(sorter.get("/api/links?sort=clicks&cursor=AAAA"), "cursor");
  }

  @Test
  void aLongRankingListsEachLinkOnceAndNoneThatWasDeletedSince() {
    Client sorter = anyone.newAccount().client();
    new Imports(sorter)
        .run(
            "url,clicks\n"
                + IntStream.range(0, 2500)
                    .mapToObj(n -> newUrl() + "," + n % 700)
                    .collect(Collectors.joining("\n")));
    List<Link> ranked = sorter.items("/api/links?sort=clicks&limit=900", Link::from);
    assertThat(ranked)
        .hasSize(2500)
        .doesNotHaveDuplicates()
        .map(Link::clicks)
        .isSortedAccordingTo(Comparator.reverseOrder());
    sorter.deleteLink(ranked.getFirst().code());
    assertThat(sorter.get("/api/links?sort=clicks&limit=1").text("/items/0/code"))
        .isEqualTo(ranked.get(1).code());
  }

  @Test
  void tagsAreRenamedMergedAndDeletedOnTheOwnersLinksAlone() {
    new Imports(owner)
        .run(
            "url,tags\n"
                + IntStream.range(0, 600)
                    .mapToObj(n -> newUrl() + (n % 2 == 0 ? ",a/b|keep" : ",a/b|other"))
                    .collect(Collectors.joining("\n")));
    stranger.create(Map.of("url", newUrl(), "tags", List.of("a/b")));
    Function<Client, List<String>> tags =
        caller ->
            caller.items("/api/tags?", tag -> tag.get("name").asText() + " " + tag.get("links"));

    assertThat(owner.patch("/api/tags/a%2Fb", Map.of("name", "keep")).expect(200).text("/links"))
        .isEqualTo("600");
    assertThat(tags.apply(owner)).containsExactly("keep 600", "other 300");
    owner.delete("/api/tags/other").expect(204);
    assertThat(tags.apply(owner)).containsExactly("keep 600");
    assertThat(owner.items("/api/links?limit=1000&tag=keep", Link::from)).hasSize(600);
    assertThat(
            owner
                .get("/api/links/" + owner.links().getFirst().code() + "/history")
                .text("/items/0/changes/0/field"))
        .isEqualTo("tags");
    assertThat(tags.apply(stranger)).containsExactly("a/b 1");
    assertProblem(owner.delete("/api/tags/other"), 404, "not-found");
    assertInvalid(owner.patch("/api/tags/keep", Map.of("name", " ")), "name");
  }

  @Test
  void anAccountThatIsSortedInPiecesHasEveryLinkOnceAndInOrder() {
    Client user = anyone.newAccount().client();
    var random = new Random(15);
    List<String> titles =
        Stream.generate(() -> "t" + random.nextInt(1_000_000)).limit(21_000).toList();
    new Imports(user)
        .run(
            IntStream.range(0, titles.size())
                .mapToObj(
                    n ->
                        "https://example.com/"
                            + n
                            + ","
                            + titles.get(n)
                            + ","
                            + Instant.EPOCH.plusSeconds(1_000_000_000L + n / 7)
                            + "\n")
                .collect(Collectors.joining("", "url,title,created\n", "")));

    assertThat(
            user.<String>items(
                "/api/links?sort=title&order=desc&limit=1000", link -> link.get("title").asText()))
        .isEqualTo(titles.stream().sorted(Comparator.reverseOrder()).toList());
  }

  @Test
  void tagsThatDifferInLetterCaseAreOneEverywhere() {
    Client user = anyone.newAccount().client();
    Link both = user.create(Map.of("url", newUrl(), "tags", List.of("Été", "été", "ete")));
    user.create(Map.of("url", newUrl(), "tags", List.of("ÉTÉ")));

    assertThat(user.get("/api/links/" + both.code()).json().get("tags"))
        .hasToString("[\"Été\",\"ete\"]");
    assertThat(user.<String>items("/api/tags?limit=1", tag -> tag.get("links").asText()))
        .containsExactly("1", "2");
    assertThat(
            user.patch("/api/tags/%C3%A9t%C3%A9", Map.of("name", "Summer"))
                .expect(200)
                .text("/links"))
        .isEqualTo("2");
    user.delete("/api/tags/SUMMER").expect(204);
    assertThat(user.get("/api/tags").json().findValuesAsText("name")).containsExactly("ete");
  }
}
