package io.tinyhop.link.adapters.teams;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.Page;
import io.tinyhop.api.handover.Farewell;
import io.tinyhop.identity.Account;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.Seats;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.TeamView;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

@Path("/api/teams")
@Access(Access.Rule.SESSION)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class TeamsResource {
  /** It goes into the subject of a mail. */
  private static final String NAME = "(?=.*[^\\p{javaWhitespace}])\\P{Cc}{1,200}";

  private static final String NAME_RULE = "must have 1 to 200 characters, on one line";

  record NewTeam(@NotNull @Pattern(regexp = NAME, message = NAME_RULE) String name) {}

  /** Not a record, which could not tell a group that is null from one that is absent. */
  static final class Edit {
    @JsonProperty
    @Pattern(regexp = NAME, message = NAME_RULE)
    @Nullable String name;

    @JsonProperty
    @Pattern(regexp = TeamRole.LABELS, message = TeamRole.RULE)
    @Nullable String groupRole;

    @Pattern(regexp = NAME, message = NAME_RULE)
    private @Nullable String group;

    private boolean namesGroup;

    @JsonSetter("group")
    void setGroup(@Nullable String named) {
      group = named;
      namesGroup = true;
    }

    Optional<Teams.Tie> retie(Optional<Teams.Tie> tie) {
      Optional<String> tied =
          namesGroup ? Optional.ofNullable(group).map(String::strip) : tie.map(Teams.Tie::group);
      if (tied.isEmpty() && groupRole != null) {
        throw Problem.invalid("groupRole", "needs a group");
      }
      TeamRole role =
          groupRole == null
              ? tie.map(Teams.Tie::role).orElse(TeamRole.EDITOR)
              : TeamRole.of(groupRole);
      return tied.map(text -> new Teams.Tie(text, role));
    }
  }

  record NewRole(
      @NotNull @Pattern(regexp = TeamRole.LABELS, message = TeamRole.RULE) String role) {}

  private final CurrentCaller caller;
  private final Seats seats;
  private final Accounts accounts;
  private final TeamChanges teams;
  private final MemberChanges members;
  private final TeamViews views;

  TeamsResource(
      CurrentCaller caller,
      Seats seats,
      Accounts accounts,
      TeamChanges teams,
      MemberChanges members,
      TeamViews views) {
    this.caller = caller;
    this.seats = seats;
    this.accounts = accounts;
    this.teams = teams;
    this.members = members;
    this.views = views;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public RestResponse<TeamView> create(@NotNull @Valid NewTeam request) {
    return RestResponse.status(
        RestResponse.Status.CREATED,
        TeamView.of(teams.create(caller.get(), request.name().strip()), TeamRole.OWNER));
  }

  @GET
  @Access(Access.Rule.ACCOUNT)
  public Page<TeamView> list(
      @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
    return views.teamsOf(caller.get(), Page.afterId(cursor), Page.size(limit));
  }

  @GET
  @Path("/{id}")
  @Access(Access.Rule.ACCOUNT)
  public TeamView read(@RestPath String id) {
    return views.of(seats.manage(caller.get(), id, TeamRole.VIEWER), caller.get());
  }

  @PATCH
  @Path("/{id}")
  @Consumes({MediaType.APPLICATION_JSON, "application/merge-patch+json"})
  public TeamView edit(@RestPath String id, @NotNull @Valid Edit request) {
    Teams.Team team = seats.manage(caller.get(), id, TeamRole.OWNER);
    if ((request.namesGroup || request.groupRole != null) && !caller.get().actsAsAdmin()) {
      throw ProblemType.FORBIDDEN.because("Only an admin may tie a team to a group.");
    }
    return views.of(
        teams.change(team.id(), request.name == null ? null : request.name.strip(), request::retie),
        caller.get());
  }

  @DELETE
  @Path("/{id}")
  @Consumes(MediaType.APPLICATION_JSON)
  public void delete(@RestPath String id, @Nullable Farewell request) {
    teams.delete(
        seats.manage(caller.get(), id, TeamRole.OWNER).id(),
        request == null ? null : request.handOverTo(),
        caller.get().actsAsAdmin());
  }

  @GET
  @Path("/{id}/members")
  @Access(Access.Rule.ACCOUNT)
  public Page<TeamViews.MemberView> members(
      @RestPath String id, @RestQuery @Nullable String limit, @RestQuery @Nullable String cursor) {
    return views.membersOf(
        seats.manage(caller.get(), id, TeamRole.VIEWER).id(),
        Page.afterId(cursor),
        Page.size(limit));
  }

  @PUT
  @Path("/{id}/members/{username}")
  @Consumes(MediaType.APPLICATION_JSON)
  public TeamViews.MemberView putMember(
      @RestPath String id,
      @RestPath String username,
      @RestHeader("If-None-Match") @Nullable String ifNoneMatch,
      @NotNull @Valid NewRole request) {
    Teams.Team team = seats.manage(caller.get(), id, TeamRole.OWNER);
    Account account =
        accounts
            .named(username)
            .orElseThrow(
                () ->
                    caller.get().actsAsAdmin()
                        ? ProblemType.NOT_FOUND.because("No account has this username.")
                        : MemberChanges.unknownMember());
    return TeamViews.MemberView.of(
        account,
        members.put(
            team.id(),
            account,
            TeamRole.of(request.role()),
            caller.get().actsAsAdmin(),
            "*".equals(ifNoneMatch)));
  }

  @DELETE
  @Path("/{id}/members/{username}")
  public void removeMember(@RestPath String id, @RestPath String username) {
    boolean leaves = Account.keyOf(username).equals(Account.keyOf(caller.get().username()));
    Teams.Team team = seats.manage(caller.get(), id, leaves ? TeamRole.VIEWER : TeamRole.OWNER);
    members.remove(team.id(), accounts.named(username).orElseThrow(MemberChanges::unknownMember));
  }
}
