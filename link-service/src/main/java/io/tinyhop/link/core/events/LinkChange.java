package io.tinyhop.link.core.events;

import io.tinyhop.events.EventType;
import io.tinyhop.links.Link;
import io.tinyhop.links.Replaced;
import java.util.ArrayList;
import java.util.List;

/** What one write to a link's document means for the list of each owner whom it concerns. */
record LinkChange(Link after) {
  /** For the link's owner. */
  record Event(EventType type, Link link) {}

  List<Event> events() {
    Replaced before = after.replaced();
    List<Event> events = new ArrayList<>();
    if (before != null
        && !before.deleted()
        && !after.isErased()
        && (after.deleted() || !after.owner().equals(before.owner()))) {
      events.add(new Event(EventType.DELETED, after.withOwner(before.owner()).withDeleted(true)));
    }
    if (!after.deleted()) {
      // A new link that takes a deleted one's code is written over its document.
      boolean isSameLink = before != null && before.id().equals(after.id());
      events.add(new Event(isSameLink ? EventType.UPDATED : EventType.CREATED, after));
    }
    return events;
  }
}
