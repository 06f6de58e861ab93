package io.tinyhop.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.client.Client;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListingLinksTest extends Journey {
  @Test
  void pagesHoldTheCallersLinksOnceEachNewestFirst() {
    Client fresh = anyone.newAccount().client();
    stranger.create(newUrl());
    List<String> created = Stream.generate(() -> fresh.create(newUrl()).code()).limit(7).toList();

    assertThat(fresh.get("/api/links?limit=3").json().required("items")).hasSize(3);
    assertThat(fresh.items("/api/links?limit=3", item -> Link.from(item).code()))
        .containsExactlyElementsOf(created.reversed());
  }

  @Test
  void linksMadeAtOnceAreNeitherSkippedNorRepeated() {
    Client fresh = anyone.newAccount().client();
    List<String> created = Parallel.map(60, 60, i -> fresh.create(newUrl()).code());

    assertThat(fresh.items("/api/links?limit=2", item -> Link.from(item).code()))
        .containsExactlyInAnyOrderElementsOf(created);
  }

  @Test
  void aLinkMadeBetweenTwoPagesDoesNotShiftThem() {
    Client fresh = anyone.newAccount().client();
    Link oldest = fresh.create(newUrl());
    fresh.create(newUrl());
    String cursor = fresh.get("/api/links?limit=1").text("/next");
    fresh.create(newUrl());

    assertThat(fresh.get("/api/links?limit=1&cursor=" + cursor).text("/items/0/code"))
        .isEqualTo(oldest.code());
  }

  @ParameterizedTest
  @CsvSource({"limit, 0", "limit, -1", "limit, 1001", "limit, many", "cursor, nonsense"})
  void aBadParameterIsNamed(String name, String value) {
    assertInvalid(owner.get("/api/links?" + name + "=" + value), name);
  }

  @Test
  void someoneElsesLinkLooksLikeNoLink() {
    Link link = owner.create(newUrl());

    assertProblem(stranger.get("/api/links/" + link.code()), 404, "not-found");
    assertProblem(stranger.delete("/api/links/" + link.code()), 404, "not-found");
    assertProblem(stranger.get("/api/links/noSuchOne"), 404, "not-found");
    assertThat(anyone.visit(link.code()).location()).isEqualTo(link.url());
  }
}
