package io.tinyhop.link.adapters.links;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.RawValue;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.link.adapters.formats.json.LinkJson;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.core.LinkCreator;
import io.tinyhop.link.parts.fields.LinkRequest;
import io.tinyhop.link.parts.views.LinkViews;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.ProblemDetails;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

@Path("/api/links")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class BulkResource {
  private static final int MOST_REQUESTS = 1000;

  /** A link with every field, 100 viewers and 50 tags has under 200, and each costs memory. */
  private static final int MOST_TOKENS = 200 * MOST_REQUESTS;

  /** As much as a whole single create. The parser needs several times the length of a text. */
  private static final int LONGEST_TEXT = 1024 * 1024;

  record Items(List<Object> items) {}

  private final CurrentCaller caller;
  private final LinkCreator creator;
  private final LinkViews views;
  private final ObjectMapper json;
  private final LinkJson requests;

  BulkResource(CurrentCaller caller, LinkCreator creator, LinkViews views, ObjectMapper json) {
    this.requests = LinkJson.strict(json);
    this.caller = caller;
    this.creator = creator;
    this.views = views;
    this.json = json.copy().disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    var constraints =
        json.getFactory()
            .streamReadConstraints()
            .rebuild()
            .maxTokenCount(MOST_TOKENS)
            .maxStringLength(LONGEST_TEXT);
    this.json.getFactory().setStreamReadConstraints(constraints.build());
  }

  @POST
  @Path("/bulk")
  @Consumes(MediaType.APPLICATION_JSON)
  public Items create(InputStream body) throws IOException {
    return new Items(
        creator.<Object>createAll(
            Actor.of(caller.get()),
            read(body),
            creation -> views.of(creation.link(), creation.isNew()),
            problem -> new RawValue(ProblemDetails.bodyOf(problem).encode())));
  }

  private List<Supplier<LinkRequest>> read(InputStream body) throws IOException {
    try (JsonParser parser = json.createParser(body)) {
      if (parser.nextToken() != JsonToken.START_ARRAY) {
        throw ProblemType.BAD_REQUEST.because("The body must be an array of requests.");
      }
      List<Supplier<LinkRequest>> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        if (items.size() == MOST_REQUESTS) {
          throw Problem.invalid("body", "must hold at most 1,000 requests");
        }
        TokenBuffer item = new TokenBuffer(parser);
        item.copyCurrentStructure(parser);
        items.add(() -> requests.readCreate(item.asParser()));
      }
      if (parser.nextToken() != null) {
        throw ProblemType.BAD_REQUEST.because("The body goes on after its array.");
      }
      return items;
    } catch (StreamConstraintsException e) {
      if (e.getOriginalMessage().startsWith("String value length")) {
        throw ProblemType.TOO_LARGE.because("A text in the body has over a million characters.");
      } else if (e.getOriginalMessage().startsWith("Token count")) {
        throw ProblemType.TOO_LARGE.because(
            "The body has over 200,000 names and values. Send fewer links at a time.");
      }
      throw e;
    }
  }
}
