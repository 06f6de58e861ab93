package io.tinyhop.api;

import io.tinyhop.identity.teams.TeamRole;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A resource or method that acts for the team that {@code ?team=} names, or whose key is shown. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface ForTeams {
  String PARAMETER = "team";

  /** The least role for a GET. */
  TeamRole reads() default TeamRole.VIEWER;

  TeamRole writes() default TeamRole.EDITOR;
}
