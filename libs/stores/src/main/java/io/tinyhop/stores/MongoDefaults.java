package io.tinyhop.stores;

import com.mongodb.MongoClientSettings;
import com.mongodb.WriteConcern;
import io.quarkus.mongodb.runtime.MongoClientCustomizer;
import jakarta.inject.Singleton;
import java.util.concurrent.TimeUnit;

/** An acknowledged write survives a failover, and no call outwaits a frozen server. */
@Singleton
class MongoDefaults implements MongoClientCustomizer {
  private final DataGate gate;

  MongoDefaults(DataGate gate) {
    this.gate = gate;
  }

  @Override
  public MongoClientSettings.Builder customize(MongoClientSettings.Builder settings) {
    return settings
        .writeConcern(WriteConcern.MAJORITY)
        .retryWrites(true)
        .retryReads(true)
        .timeout(2, TimeUnit.SECONDS)
        .applyToClusterSettings(
            cluster -> cluster.serverSelector(gate).serverSelectionTimeout(2, TimeUnit.SECONDS))
        .applyToSocketSettings(socket -> socket.connectTimeout(1, TimeUnit.SECONDS))
        .applyToServerSettings(server -> server.heartbeatFrequency(2, TimeUnit.SECONDS));
  }
}
