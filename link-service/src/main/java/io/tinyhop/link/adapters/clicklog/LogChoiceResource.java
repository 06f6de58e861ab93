package io.tinyhop.link.adapters.clicklog;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.clicklog.LogChoice;
import io.tinyhop.clicklog.LogPolicy;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.service.problems.Problem;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.jspecify.annotations.Nullable;

@Path("/api/me/click-log")
@Produces(MediaType.APPLICATION_JSON)
@ForTeams(writes = TeamRole.OWNER)
@RunOnVirtualThread
class LogChoiceResource {
  record Request(@Nullable String backend, @Nullable String strategy, @Nullable String storage) {}

  record Choice(String backend, String strategy) {}

  private final CurrentCaller caller;
  private final LogPolicy policy;

  LogChoiceResource(CurrentCaller caller, LogPolicy policy) {
    this.caller = caller;
    this.policy = policy;
  }

  @GET
  @Access(Access.Rule.ACCOUNT)
  public Choice get() {
    return viewOf(policy.choiceOf(caller.get().owner()));
  }

  @PUT
  @Access(Access.Rule.SESSION)
  @Consumes(MediaType.APPLICATION_JSON)
  public Choice choose(@NotNull Request request) {
    if (request.strategy() != null
        && request.storage() != null
        && !request.strategy().equalsIgnoreCase(request.storage())) {
      throw Problem.invalid("storage", "is another name for strategy, and the two differ");
    }
    return viewOf(
        policy.choose(
            caller.get().owner(),
            request.backend(),
            request.strategy() == null ? request.storage() : request.strategy()));
  }

  private static Choice viewOf(LogChoice choice) {
    return new Choice(LogChoice.label(choice.backend()), LogChoice.label(choice.strategy()));
  }
}
