package io.tinyhop.link.manage;

import io.tinyhop.counts.ClickCount;
import io.tinyhop.counts.Counters;
import io.tinyhop.link.create.LinkCreator;
import io.tinyhop.link.create.LinkSettings;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkTerms;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.bson.types.ObjectId;

/** Joins links with their counts. */
@Singleton
public class LinkViews {
  private final Counters counters;
  private final String baseUrl;

  LinkViews(Counters counters, LinkSettings settings) {
    this.counters = counters;
    this.baseUrl = settings.baseUrl().toString().replaceAll("/+$", "");
  }

  public List<LinkView> of(List<Link> links) {
    Map<ObjectId, ClickCount> counts = counters.of(links.stream().map(Link::id).toList());
    return links.stream()
        .map(link -> of(link, counts.getOrDefault(link.id(), ClickCount.NONE)))
        .toList();
  }

  public LinkView of(Link link) {
    return of(List.of(link)).getFirst();
  }

  public LinkView of(LinkCreator.Creation creation) {
    return creation.isNew() ? of(creation.link(), ClickCount.NONE) : of(creation.link());
  }

  private LinkView of(Link link, ClickCount count) {
    LinkTerms terms = link.terms();
    return new LinkView(
        link.id().toHexString(),
        link.code(),
        shortUrl(link),
        terms.url(),
        terms.isPrivate(),
        terms.expiresAt().isAfter(Instant.now()) ? "active" : "expired",
        link.createdAt(),
        terms.expiresAt(),
        link.version(),
        count.clicks(),
        count.botClicks());
  }

  public String shortUrl(Link link) {
    return baseUrl + "/" + link.code();
  }
}
