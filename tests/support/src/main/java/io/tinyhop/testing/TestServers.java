package io.tinyhop.testing;

import io.tinyhop.servers.Home;
import io.tinyhop.servers.MongoDb;
import io.tinyhop.servers.RabbitMq;
import io.tinyhop.servers.Redis;
import io.tinyhop.servers.Store;
import java.util.function.Function;

/** One real server of each kind for a test JVM, started on first use and ended with the JVM. */
public final class TestServers {
  private TestServers() {}

  public static String mongodbUrl() {
    return url("mongodb", MongoDb::new);
  }

  public static String redisUrl() {
    return url("redis", Redis::cache);
  }

  public static String rabbitmqUrl() {
    return url("rabbitmq", RabbitMq::new);
  }

  // Quarkus loads test classes more than once, so a static field would not be one for the JVM.
  private static synchronized String url(String kind, Function<Home, Store> process) {
    String property = "tinyhop.testing." + kind;
    String url = System.getProperty(property);
    if (url == null) {
      url = Processes.start(process);
      System.setProperty(property, url);
    }
    return url;
  }
}
