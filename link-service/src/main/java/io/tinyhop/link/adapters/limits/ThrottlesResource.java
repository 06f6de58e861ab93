package io.tinyhop.link.adapters.limits;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.Page;
import io.tinyhop.api.RequestAudit;
import io.tinyhop.audit.Action;
import io.tinyhop.limits.KnobStore;
import io.tinyhop.limits.Limit;
import io.tinyhop.limits.Limits;
import io.tinyhop.limits.Throttle;
import io.tinyhop.service.problems.ProblemType;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/admin/throttles")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class ThrottlesResource {
  record ThrottleChange(@Nullable Double rps, @Nullable Double burst, @Nullable Integer window) {}

  /** The knobs in force. The three amounts are null where they have no meaning. */
  record ThrottleView(
      String name,
      String per,
      @Nullable String suffix,
      double rps,
      double burst,
      int window,
      List<String> overridden,
      @Nullable Long capacity,
      @Nullable Long refill,
      @Nullable Long tokens) {}

  private final RequestAudit audit;
  private final Limits limits;
  private final Suffixes suffixes;

  ThrottlesResource(Limits limits, Suffixes suffixes, RequestAudit audit) {
    this.audit = audit;
    this.limits = limits;
    this.suffixes = suffixes;
  }

  @GET
  public Page<ThrottleView> list() {
    return new Page<>(
        Stream.of(Limit.values()).map(limit -> view(limit, KnobStore.ALL)).toList(), null);
  }

  @GET
  @Path("/{name}")
  public ThrottleView get(@RestPath String name, @RestQuery @Nullable String suffix) {
    Limit limit = named(name);
    return view(limit, suffixes.of(limit.per(), suffix));
  }

  @PUT
  @Path("/{name}")
  @Consumes(MediaType.APPLICATION_JSON)
  public ThrottleView set(
      @RestPath String name, @RestQuery @Nullable String suffix, @NotNull ThrottleChange change) {
    Limit limit = named(name);
    String target = suffixes.of(limit.per(), suffix);
    Action.Deed deed =
        Action.LIMIT_SET.on(
            Suffixes.describe(name, suffix),
            "rps %s, burst %s, window %s"
                .formatted(
                    Suffixes.given(change.rps()),
                    Suffixes.given(change.burst()),
                    Suffixes.given(change.window())));
    return audit.recordAhead(
        deed,
        () -> {
          limits.throttle(limit).set(target, change.rps(), change.burst(), change.window());
          return view(limit, target);
        });
  }

  @DELETE
  @Path("/{name}")
  public void reset(@RestPath String name, @RestQuery @Nullable String suffix) {
    Limit limit = named(name);
    audit.recordAhead(
        Action.LIMIT_RESET.on(Suffixes.describe(name, suffix)),
        () -> {
          limits.throttle(limit).delete(suffixes.of(limit.per(), suffix));
          return limit;
        });
  }

  private ThrottleView view(Limit limit, String suffix) {
    Throttle throttle = limits.throttle(limit);
    Throttle.Decision now = throttle.peek(suffix);
    Throttle.Knobs knobs = now.knobs();
    boolean all = suffix.equals(KnobStore.ALL);
    boolean unlimited = knobs.rps() < 0;
    return new ThrottleView(
        limit.label(),
        limit.per().name().toLowerCase(Locale.ROOT),
        all ? null : suffix,
        knobs.rps(),
        knobs.burst(),
        knobs.window(),
        throttle.knobsSetOn(suffix),
        unlimited ? null : knobs.capacity(),
        unlimited ? null : knobs.refill(),
        unlimited || all ? null : now.tokens());
  }

  private static Limit named(String name) {
    return Stream.of(Limit.values())
        .filter(limit -> limit.label().equals(name))
        .findAny()
        .orElseThrow(
            () ->
                ProblemType.NOT_FOUND.because(
                    "No throttle has this name. /api/admin/throttles lists them."));
  }
}
