package io.tinyhop.api;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.tinyhop.identity.teams.Teams;
import jakarta.inject.Singleton;
import org.bson.types.ObjectId;

/**
 * Says whose share of a service an owner uses. A team's is that of the account which made it, or
 * one account would have a share for each of its teams.
 */
@Singleton
public class Sponsors {
  /** A team's maker never changes. */
  private final LoadingCache<ObjectId, ObjectId> known;

  Sponsors(Teams teams) {
    known =
        Caffeine.newBuilder()
            .maximumSize(10_000)
            .build(owner -> teams.findByIdOptional(owner).map(Teams.Team::madeBy).orElse(owner));
  }

  public ObjectId of(ObjectId accountOrTeam) {
    return known.get(accountOrTeam);
  }
}
