package io.tinyhop.api;

import io.tinyhop.identity.Caller;
import io.tinyhop.identity.Seats;
import io.tinyhop.identity.teams.TeamRole;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.service.problems.ProblemType;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ResourceInfo;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Applies each route's {@link Access} rule before the request's body is read. */
class AccessFilter {
  private final Admittance admittance;
  private final CurrentCaller current;

  private final Seats seats;

  AccessFilter(Admittance admittance, CurrentCaller current, Seats seats) {
    this.seats = seats;
    this.admittance = admittance;
    this.current = current;
  }

  @ServerRequestFilter
  public void admit(ResourceInfo route, HttpServerRequest request) {
    Access.Rule rule = Access.Rule.of(route);
    if (rule == Access.Rule.ANYONE) {
      return;
    }
    Caller caller =
        admittance.callerOf(
            request, rule, route.getResourceMethod().isAnnotationPresent(ForSetUp.class));
    current.set(
        teamRuleOf(route.getResourceMethod())
            .map(
                teams ->
                    seated(
                        caller,
                        request,
                        rule,
                        Admittance.reads(request) ? teams.reads() : teams.writes()))
            .orElse(caller));
  }

  static Optional<ForTeams> teamRuleOf(Method route) {
    return Optional.ofNullable(route.getAnnotation(ForTeams.class))
        .or(() -> Optional.ofNullable(route.getDeclaringClass().getAnnotation(ForTeams.class)));
  }

  private Caller seated(
      Caller caller, HttpServerRequest request, Access.Rule rule, TeamRole needed) {
    return teamIn(request)
        .map(Teams::idOf)
        .or(() -> Optional.of(caller.owner()).filter(_ -> caller.isTeamKey()))
        .map(
            team ->
                rule == Access.Rule.ACCOUNT
                    ? seats.take(caller, team, needed)
                    : seats.takeAfresh(caller, team, needed))
        .orElse(caller);
  }

  private static Optional<String> teamIn(HttpServerRequest request) {
    try {
      return request.query() == null
          ? Optional.empty()
          : Parameters.given(request.getParam(ForTeams.PARAMETER));
    } catch (IllegalArgumentException brokenEscape) {
      throw ProblemType.BAD_REQUEST.because("The query has a broken percent escape.");
    }
  }

  /** A reply is for the caller who was admitted, so no cache may keep it. */
  @ServerResponseFilter
  public void forbidCaching(ContainerResponseContext response) {
    response.getHeaders().putSingle("Cache-Control", "no-store");
  }
}
