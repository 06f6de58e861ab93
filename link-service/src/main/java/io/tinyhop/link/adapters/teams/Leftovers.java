package io.tinyhop.link.adapters.teams;

import io.tinyhop.events.SharedPages;
import io.tinyhop.events.Webhooks;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.ApiKeys;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** What goes on working after a member is removed, although they may know its secret. */
@Singleton
class Leftovers {
  private final ApiKeys keys;
  private final Webhooks webhooks;
  private final SharedPages pages;

  Leftovers(ApiKeys keys, Webhooks webhooks, SharedPages pages) {
    this.keys = keys;
    this.webhooks = webhooks;
    this.pages = pages;
  }

  /** In words for the audit log, or null for nothing. */
  @Nullable String of(ObjectId team, Account member) {
    long pagesOfNobody =
        pages.of(team).stream()
            .filter(page -> page.maker() == null && page.pausedBecause() == null)
            .count();
    List<String> left =
        Stream.of(
                keys.newestOf(team, Optional.empty(), ApiKeys.MOST).stream()
                    .filter(key -> member.username().equals(key.teamKeyMaker()))
                    .map(key -> "the key " + key.name() + ", which they made"),
                webhooks.of(List.of(team)).stream()
                    .filter(webhook -> webhook.maker() == null && !webhook.paused())
                    .map(
                        webhook ->
                            "a webhook to "
                                + URI.create(webhook.url()).getHost()
                                + " with no known maker"),
                Stream.of("shared pages with no known maker: " + pagesOfNobody)
                    .filter(_ -> pagesOfNobody > 0))
            .flatMap(words -> words)
            .toList();
    return left.isEmpty() ? null : "still in force: " + String.join("; ", left);
  }
}
