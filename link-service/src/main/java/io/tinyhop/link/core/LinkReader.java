package io.tinyhop.link.core;

import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.LabelRules;
import io.tinyhop.link.parts.search.LinkFinder;
import io.tinyhop.link.parts.search.Scope;
import io.tinyhop.link.parts.search.SearchFilter;
import io.tinyhop.link.parts.search.SearchRequest;
import io.tinyhop.link.parts.search.SortedFinder;
import io.tinyhop.links.Bounds;
import io.tinyhop.links.Link;
import io.tinyhop.links.LinkBatch;
import io.tinyhop.links.LinkNames;
import io.tinyhop.links.LinkOrder;
import io.tinyhop.links.Links;
import io.tinyhop.links.Position;
import io.tinyhop.links.TagSums;
import io.tinyhop.links.TagUse;
import io.tinyhop.links.history.Histories;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.bson.types.ObjectId;

/** Finds an owner's links. */
@Singleton
public class LinkReader {

  private final Links links;
  private final LinkAddresses addresses;
  private final LinkFinder finder;
  private final Histories histories;
  private final LinkNames names;
  private final SortedFinder sorted;

  LinkReader(
      Links links,
      LinkAddresses addresses,
      LinkFinder finder,
      Histories histories,
      LinkNames names,
      SortedFinder sorted) {
    this.sorted = sorted;
    this.names = names;
    this.links = links;
    this.addresses = addresses;
    this.finder = finder;
    this.histories = histories;
  }

  /** Someone else's link looks the same as none. */
  public Link find(Actor actor, LinkName name) {
    return Optional.of(findEvenIfDeleted(actor, name))
        .filter(link -> !link.deleted())
        .orElseThrow(LinkReader::none);
  }

  Link findEvenIfDeleted(Actor actor, LinkName name) {
    return names
        .find(addresses.keyOf(name.code(), name.domain()))
        .filter(link -> link.owner().equals(actor.owner()))
        .orElseThrow(LinkReader::none);
  }

  private static Problem none() {
    return ProblemType.NOT_FOUND.because("You have no link with this code.");
  }

  public SortedFinder.Found search(
      Actor actor,
      SearchFilter filter,
      LinkOrder order,
      Optional<LinkOrder.Place> after,
      int size) {
    return sorted.find(filter, actor.owner(), order, after, size);
  }

  public LinkFinder.Found search(Actor actor, SearchRequest request) {
    return finder.find(request, Scope.of(actor.owner()));
  }

  /**
   * All the owner's links, newest first, in groups that are smaller where links are heavy. The
   * first is read at once, and each other when it is reached.
   */
  public Stream<List<Link>> allOf(Actor actor, int groupSize) {
    return Stream.iterate(
        links.lists().newestOf(actor.owner(), Optional.empty(), groupSize),
        group -> !group.isEmpty(),
        group ->
            links
                .lists()
                .newestOf(
                    actor.owner(),
                    Optional.of(Position.of(group.getLast())),
                    LinkBatch.worthAsking(group.size(), groupSize)));
  }

  public List<TagUse> tagsOf(Actor actor, String afterName, int limit) {
    return links.lists().tags().after(actor.owner(), afterName, limit);
  }

  /** A numbered page of the tags that contain a text, without their clicks. */
  public TagSums numberedTags(Actor actor, String text, long skip, int size) {
    return links.lists().tags().numbered(actor.owner(), text, Optional.empty(), skip, size);
  }

  /** Newest first. */
  public List<Histories.Edit> historyOf(Actor actor, LinkName name) {
    return histories.newestFirst(find(actor, name).id());
  }

  /**
   * The keys and ids of all that match. More than {@code most} is refused in the name of a field.
   */
  public List<Links.Entry> entriesOf(ObjectId owner, SearchFilter filter, int most, String field) {
    List<Links.Entry> all = new ArrayList<>();
    finder.forEachEntry(
        filter,
        Scope.of(owner),
        group -> {
          all.addAll(group);
          if (all.size() > most) {
            throw Problem.invalid(
                field,
                String.format(
                    Locale.ROOT, "has more than %,d links, which is too many to add up", most));
          }
        });
    return all;
  }

  /** As {@link #allOf(Actor, int)}, for those that match. A group may be empty. */
  public Stream<List<Link>> allOf(Actor actor, SearchFilter filter, int groupSize) {
    return finder.all(filter, Scope.of(actor.owner()), groupSize);
  }

  public SortedFinder.Numbered numbered(
      Actor actor, SearchFilter filter, LinkOrder order, long skip, int size) {
    return sorted.findNumbered(filter, actor.owner(), order, skip, size);
  }

  /** The newest link to exactly this destination that serves, and passes a test. */
  public Optional<Link> leadingTo(Actor actor, String url, String domain, Predicate<Link> test) {
    var filter =
        new SearchFilter(
            Optional.of(LabelRules.cut(url, 200).replaceFirst("^\\w+://", "")),
            List.of(),
            Optional.of(domain),
            Optional.of("active"),
            Bounds.NONE);
    return allOf(actor, filter, 100)
        .flatMap(List::stream)
        .limit(1000)
        .filter(link -> link.terms().url().equals(url) && test.test(link))
        .findFirst();
  }
}
