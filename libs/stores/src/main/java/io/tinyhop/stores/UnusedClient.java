package io.tinyhop.stores;

import io.quarkus.mongodb.reactive.ReactiveMongoClient;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/**
 * Panache has Quarkus start a reactive client too, and no setting stops that. Nothing uses it, yet
 * it would hold two threads and two connections for each of MongoDB's members, and poll them.
 */
@Singleton
class UnusedClient {
  void close(@Observes StartupEvent event, ReactiveMongoClient client) {
    client.close();
  }
}
