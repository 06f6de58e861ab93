package io.tinyhop.testing;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.util.HashMap;
import java.util.Map;

/** Points a Quarkus test at MongoDB and Redis, and with the argument rabbitmq=true at RabbitMQ. */
public final class StoreSettings implements QuarkusTestResourceLifecycleManager {
  private boolean withRabbitMq;

  @Override
  public void init(Map<String, String> arguments) {
    withRabbitMq = Boolean.parseBoolean(arguments.get("rabbitmq"));
  }

  @Override
  public Map<String, String> start() {
    var settings = new HashMap<String, String>();
    settings.put("TINYHOP_MONGODB_URL", TestServers.mongodbUrl());
    settings.put("TINYHOP_REDIS_CACHE_URL", TestServers.redisUrl());
    settings.put("TINYHOP_REDIS_LIMITS_URL", TestServers.redisUrl());
    if (withRabbitMq) {
      settings.put("TINYHOP_RABBITMQ_URL", TestServers.rabbitmqUrl());
    }
    return settings;
  }

  @Override
  public void stop() {
    // The servers stay for the JVM's next test.
  }
}
