package io.tinyhop.expiry.webhooks;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.expiry.webhooks.Places.Claim;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;

class PlacesTest {
  /** The turns that have begun. Running one ends it. */
  private final List<Runnable> running = new ArrayList<>();

  private final List<ObjectId> served = new ArrayList<>();
  private final Places places = new Places(running::add, served::add);

  private static List<Claim> claims(int count, ObjectId account, boolean areFailing) {
    return Stream.generate(() -> new Claim(new ObjectId(), account, areFailing))
        .limit(count)
        .toList();
  }

  @Test
  void anAccountsWebhooksShareEightPlacesInTheirOrder() {
    List<Claim> claims = claims(210, new ObjectId(), false);
    places.offer(claims);
    places.offer(claims);

    while (!running.isEmpty()) {
      assertThat(running).hasSize(Math.min(8, claims.size() - served.size()));
      running.removeFirst().run();
    }

    assertThat(served).isEqualTo(claims.stream().map(Claim::webhook).toList());
  }

  @Test
  void failingReceiversLeaveRoomInTheAccountAndInAll() {
    ObjectId account = new ObjectId();
    places.offer(claims(10, account, true));
    assertThat(running).hasSize(4);
    IntStream.range(0, 10).forEach(_ -> places.offer(claims(10, new ObjectId(), true)));
    assertThat(running).hasSize(16);

    places.offer(claims(10, account, false));

    assertThat(running).hasSize(20);
  }

  @Test
  void theFirstFreePlaceGoesToAnAccountThatHasNone() {
    IntStream.range(0, 8).forEach(_ -> places.offer(claims(50, new ObjectId(), false)));
    List<Claim> latecomer = claims(1, new ObjectId(), false);
    places.offer(latecomer);
    assertThat(running).hasSize(64);

    running.removeFirst().run();
    running.removeLast().run();

    assertThat(served.getLast()).isEqualTo(latecomer.getFirst().webhook());
  }
}
