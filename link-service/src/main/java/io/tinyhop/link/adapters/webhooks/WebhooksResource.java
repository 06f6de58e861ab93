package io.tinyhop.link.adapters.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Page;
import io.tinyhop.events.Deliveries;
import io.tinyhop.events.Deliveries.Delivery;
import io.tinyhop.events.Webhooks;
import io.tinyhop.events.Webhooks.Webhook;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.service.problems.ProblemType;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/webhooks")
@Access(Access.Rule.ACCOUNT)
@ForTeams(reads = TeamRole.EDITOR)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class WebhooksResource {

  record WebhookRequest(@Nullable String url, @Nullable List<@Nullable String> events) {}

  record WebhookEdit(
      @Nullable String url, @Nullable List<@Nullable String> events, @Nullable Boolean paused) {}

  record WebhookView(
      String id,
      String url,
      List<String> events,
      Instant createdAt,
      @Nullable String createdBy,
      boolean paused,
      @Nullable String pausedBecause,
      long waiting,
      long dropped,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String secret) {}

  private final CurrentCaller caller;
  private final Webhooks webhooks;
  private final Deliveries deliveries;
  private final WebhookRules rules;
  private final WebhookChanges changes;

  WebhooksResource(
      CurrentCaller caller,
      Webhooks webhooks,
      Deliveries deliveries,
      WebhookRules rules,
      WebhookChanges changes) {
    this.caller = caller;
    this.webhooks = webhooks;
    this.deliveries = deliveries;
    this.rules = rules;
    this.changes = changes;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  @ResponseStatus(201)
  public WebhookView create(@NotNull WebhookRequest request) {
    Webhook webhook =
        changes.create(caller.get(), rules.url(request.url()), rules.events(request.events()));
    return viewOf(webhook, webhook.secret());
  }

  @GET
  public Page<WebhookView> list() {
    return new Page<>(all().stream().map(webhook -> viewOf(webhook, null)).toList(), null);
  }

  @PATCH
  @Path("/{id}")
  @Consumes(MediaType.APPLICATION_JSON)
  public WebhookView change(@RestPath String id, @NotNull WebhookEdit request) {
    return viewOf(
        changes.change(
            caller.get(),
            find(id).id(),
            request.url() == null ? null : rules.url(request.url()),
            request.events() == null ? null : rules.events(request.events()),
            request.paused()),
        null);
  }

  @DELETE
  @Path("/{id}")
  public void delete(@RestPath String id) {
    changes.delete(find(id));
  }

  @GET
  @Path("/{id}/deliveries")
  public Page<DeliveryView> deliveries(
      @RestPath String id, @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
    int size = Page.size(limit);
    return Page.of(
        deliveries.page(find(id).id(), Page.afterId(cursor), size + 1).stream()
            .map(DeliveryView::of)
            .toList(),
        size,
        DeliveryView::id);
  }

  @POST
  @Path("/{id}/test")
  @ResponseStatus(201)
  public DeliveryView test(@RestPath String id) {
    Delivery delivery =
        Delivery.of(
            running(id).id(),
            "webhook.test",
            Instant.now().truncatedTo(ChronoUnit.MILLIS),
            "{}".getBytes(UTF_8));
    deliveries.persist(delivery);
    return DeliveryView.of(delivery);
  }

  @POST
  @Path("/{id}/retry")
  public void retryAll(@RestPath String id) {
    deliveries.retry(running(id).id(), Optional.empty());
  }

  @POST
  @Path("/{id}/deliveries/{delivery}/retry")
  public void retry(@RestPath String id, @RestPath String delivery) {
    Webhook webhook = running(id);
    if (!ObjectId.isValid(delivery)
        || deliveries.retry(webhook.id(), Optional.of(new ObjectId(delivery))) == 0) {
      throw ProblemType.NOT_FOUND.because("No delivery with this id is waiting or has failed.");
    }
  }

  private List<Webhook> all() {
    return webhooks.of(List.of(caller.get().owner()));
  }

  private Webhook find(String id) {
    return all().stream()
        .filter(webhook -> webhook.id().toHexString().equals(id))
        .findAny()
        .orElseThrow(WebhookChanges::unknown);
  }

  private Webhook running(String id) {
    Webhook webhook = find(id);
    if (webhook.paused()) {
      throw ProblemType.CONFLICT.because(
          "The webhook is paused because " + webhook.pausedBecause() + ". Resume it first.");
    }
    return webhook;
  }

  private WebhookView viewOf(Webhook webhook, @Nullable String secret) {
    return new WebhookView(
        webhook.id().toHexString(),
        webhook.url(),
        webhook.events(),
        webhook.createdAt(),
        webhook.maker() == null ? null : webhook.maker().name(),
        webhook.paused(),
        webhook.pausedBecause(),
        deliveries.countWaiting(webhook.id()),
        webhook.dropped(),
        secret);
  }
}
