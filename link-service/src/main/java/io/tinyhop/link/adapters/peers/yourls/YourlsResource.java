package io.tinyhop.link.adapters.peers.yourls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.multipart.Attribute;
import io.netty.handler.codec.http.multipart.DefaultHttpDataFactory;
import io.netty.handler.codec.http.multipart.HttpPostMultipartRequestDecoder;
import io.netty.handler.codec.http.multipart.InterfaceHttpData;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.ParameterFamily;
import io.tinyhop.api.Parameters;
import io.tinyhop.api.memory.RequestMemory;
import io.tinyhop.api.memory.Weight;
import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Seats;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.link.adapters.limits.BudgetMeter;
import io.tinyhop.link.core.Actor;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.ClientAddress;
import io.tinyhop.web.Failures;
import io.tinyhop.web.ProblemDetails;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** One path, whose credentials can be in the body, so it admits and meters its callers itself. */
@Path("/yourls-api.php")
@Access(Access.Rule.ANYONE)
@ParameterFamily(ParameterFamily.ANY)
@Produces(MediaType.WILDCARD)
@RunOnVirtualThread
class YourlsResource {

  private static final int MOST_BYTES = 128 << 10;
  private static final int MOST_PARAMETERS = 50;

  private final Credentials credentials;
  private final Seats seats;
  private final Actions actions;
  private final LinkAddresses addresses;
  private final BudgetMeter meter;
  private final RequestMemory memory;

  YourlsResource(
      Credentials credentials,
      Seats seats,
      Actions actions,
      LinkAddresses addresses,
      BudgetMeter meter,
      RequestMemory memory) {
    this.credentials = credentials;
    this.seats = seats;
    this.actions = actions;
    this.addresses = addresses;
    this.meter = meter;
    this.memory = memory;
  }

  @GET
  public Response get(RoutingContext context) {
    return answer(context, parametersOf(requireNonNullElse(context.request().query(), "")));
  }

  @POST
  public Response post(InputStream body, RoutingContext context) throws IOException {
    Map<String, String> given = parametersOf(requireNonNullElse(context.request().query(), ""));
    String type = requireNonNullElse(context.request().getHeader("Content-Type"), "");
    byte[] bytes = body.readNBytes(MOST_BYTES + 1);
    given.putAll(
        type.startsWith("multipart/form-data")
            ? partsOf(type, bytes)
            : parametersOf(new String(bytes, UTF_8)));
    if (Stream.of("action", "signature", "username").noneMatch(given::containsKey)) {
      // The gateway then sends the same request to the link of this name.
      return Response.ok().header("X-Accel-Redirect", "@visit").build();
    } else if (bytes.length > MOST_BYTES) {
      throw ProblemType.TOO_LARGE.because("The form is larger than 128 KB.");
    }
    return answer(context, given);
  }

  private Response answer(RoutingContext context, Map<String, String> given) {
    String format = given.getOrDefault("format", "xml");
    String callback = given.getOrDefault("callback", given.getOrDefault("jsonp", ""));
    if (format.equals("jsonp") && !Answer.isCallback(callback)) {
      return Answer.failure(400, Answer.object(), "The callback must be a plain name.")
          .in("json", "")
          .build();
    }
    try {
      return run(context, given).in(format, callback).build();
    } catch (RuntimeException e) {
      Problem problem = Failures.problemOf(e);
      Response.ResponseBuilder reply = refusalOf(problem, given).in(format, callback);
      ProblemDetails.headersOf(problem).forEach(reply::header);
      return reply.build();
    }
  }

  private Answer run(RoutingContext context, Map<String, String> given) {
    HttpServerRequest http = context.request();
    Caller caller = credentials.callerOf(given, ClientAddress.of(http));
    String team = given.get(ForTeams.PARAMETER);
    if (team != null) {
      caller = seats.take(caller, Teams.idOf(team), TeamRole.VIEWER);
    }
    boolean writes = "shorturl".equals(given.get("action"));
    meter.meter(
        context,
        caller.owner().toHexString(),
        writes,
        writes
            ? OptionalLong.of(given.values().stream().mapToLong(String::length).sum())
            : OptionalLong.empty());
    memory.begin(
        caller.accountId(),
        given.getOrDefault("action", "").endsWith("stats") ? 8 * Weight.MB : Weight.MB);
    String called = requireNonNullElse(http.getHeader("Host"), "").replaceFirst(":\\d+$", "");
    return actions.run(
        Actor.of(caller),
        addresses.hostOf(addresses.knownDomain(called).orElseGet(addresses::defaultDomain)),
        given);
  }

  private static Answer refusalOf(Problem problem, Map<String, String> given) {
    ObjectNode fields = Answer.object();
    String field = problem.errors().isEmpty() ? "" : problem.errors().getFirst().field();
    boolean isBad =
        problem.type() == ProblemType.INVALID_INPUT || problem.type() == ProblemType.ALIAS_TAKEN;
    if ("shorturl".equals(given.get("action"))) {
      fields
          .put("status", "fail")
          .put(
              "code",
              !isBad
                  ? "error:" + problem.type().name().toLowerCase(Locale.ROOT)
                  : field.equals("url")
                      ? "error:nourl"
                      : field.equals("title") ? "error:title" : "error:keyword");
    }
    return Answer.failure(
        isBad ? 400 : ProblemDetails.statusOf(problem.type()), fields, problem.detail());
  }

  private static Map<String, String> parametersOf(String form) {
    Map<String, String> given = new HashMap<>();
    for (String pair : form.split("&", MOST_PARAMETERS)) {
      String[] parts = pair.split("=", 2);
      given.put(
          Parameters.decoded(parts[0]), parts.length == 2 ? Parameters.decoded(parts[1]) : "");
    }
    return given;
  }

  /** As PHP's curl sends an array of fields, which YOURLS's own sample does. */
  private static Map<String, String> partsOf(String type, byte[] form) throws IOException {
    var request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1, HttpMethod.POST, "/", Unpooled.wrappedBuffer(form));
    request.headers().set("Content-Type", type);
    HttpPostMultipartRequestDecoder parts;
    try {
      parts =
          new HttpPostMultipartRequestDecoder(
              new DefaultHttpDataFactory(/* useDisk= */ false),
              request,
              UTF_8,
              MOST_PARAMETERS,
              form.length);
    } catch (RuntimeException noForm) {
      return Map.of();
    }
    try {
      Map<String, String> given = new HashMap<>();
      for (InterfaceHttpData part : parts.getBodyHttpDatas()) {
        if (part instanceof Attribute field) {
          given.put(field.getName(), field.getValue());
        }
      }
      return given;
    } finally {
      parts.destroy();
    }
  }
}
