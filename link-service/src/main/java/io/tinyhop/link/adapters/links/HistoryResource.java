package io.tinyhop.link.adapters.links;

import com.fasterxml.jackson.annotation.JsonRawValue;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Page;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkName;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.links.history.Histories;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.List;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/links")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class HistoryResource {
  record FieldChange(String field, @JsonRawValue String from, @JsonRawValue String to) {}

  record Change(int version, Instant at, String by, List<FieldChange> changes) {}

  private final CurrentCaller caller;
  private final LinkReader reader;

  HistoryResource(CurrentCaller caller, LinkReader reader) {
    this.caller = caller;
    this.reader = reader;
  }

  @GET
  @Path("/{code}/history")
  public Page<Change> history(
      @RestPath String code,
      @RestQuery @Nullable String domain,
      @RestQuery @Nullable String limit,
      @RestQuery @Nullable String cursor) {
    int size = Page.size(limit);
    int before = Page.position(cursor, Integer::parseInt).orElse(Integer.MAX_VALUE);
    List<Change> changes =
        reader.historyOf(Actor.of(caller.get()), new LinkName(code, domain)).stream()
            .filter(edit -> edit.version() < before)
            .map(HistoryResource::viewOf)
            .toList();
    return Page.of(changes, size, change -> Integer.toString(change.version()));
  }

  private static Change viewOf(Histories.Edit edit) {
    return new Change(
        edit.version(),
        edit.at(),
        edit.by(),
        edit.changes().stream()
            .map(one -> new FieldChange(one.field(), one.from(), one.to()))
            .toList());
  }
}
