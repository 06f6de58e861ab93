package io.tinyhop.link.adapters.links;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Page;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkReader;
import io.tinyhop.link.core.TagEditor;
import io.tinyhop.links.TagUse;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/tags")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class TagsResource {
  record NewName(@Nullable String name) {}

  private final CurrentCaller caller;
  private final LinkReader reader;
  private final TagEditor editor;

  TagsResource(CurrentCaller caller, LinkReader reader, TagEditor editor) {
    this.editor = editor;
    this.caller = caller;
    this.reader = reader;
  }

  @GET
  public Page<TagUse> list(@RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
    int size = Page.size(limit);
    String after = Page.position(cursor, name -> name).orElse("");
    return Page.of(reader.tagsOf(Actor.of(caller.get()), after, size + 1), size, TagUse::name);
  }

  @PATCH
  @Path("/{name}")
  @Consumes(MediaType.APPLICATION_JSON)
  public TagUse rename(@RestPath String name, @NotNull NewName request) {
    return editor.rename(Actor.of(caller.get()), name, request.name());
  }

  @DELETE
  @Path("/{name}")
  public void delete(@RestPath String name) {
    editor.delete(Actor.of(caller.get()), name);
  }
}
