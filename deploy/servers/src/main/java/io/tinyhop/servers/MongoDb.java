package io.tinyhop.servers;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** MongoDB as a replica set of one member, which transactions need. */
public record MongoDb(Home home, List<String> scheduler, StorePassword password) implements Store {
  public MongoDb(Home home) {
    this(home, List.of(), StorePassword.NONE);
  }

  @Override
  public String name() {
    return "mongodb";
  }

  @Override
  public List<Integer> ports() {
    return List.of(port());
  }

  @Override
  public String url() {
    String url = ReplicaSet.url(Ports.HOST, port());
    return password.isSet()
        ? url.replace("//", "//" + ReplicaSet.USER + ":" + password.text() + "@")
        : url;
  }

  @Override
  public Launch prepare() throws IOException {
    var command =
        new ArrayList<>(
            List.of(
                Toolchain.program("mongod").toString(),
                "--dbpath=" + home.data(name()),
                "--bind_ip=" + Ports.HOST,
                "--port=" + port(),
                "--nounixsocket",
                "--replSet=" + ReplicaSet.NAME,
                "--oplogSize=1024",
                "--wiredTigerCacheSizeGB=" + cacheGigabytes(),
                // Its allocator hands freed memory back sooner, and it keeps no second copy of its
                // metrics.
                "--setParameter=tcmallocReleaseRate=10",
                "--setParameter=diagnosticDataCollectionEnabled=false",
                "--quiet"));
    if (password.isSet()) {
      command.add(
          "--keyFile="
              + Home.writeSecret(home.data(name()).resolve("member.key"), password.text()));
    }
    return new Launch(command, password.mark(), List.of()).under(scheduler);
  }

  @Override
  public boolean isHealthy() {
    String member = Ports.HOST + ":" + port();
    return Probe.accepts(port())
        && (password.isSet()
            ? ReplicaSet.ensurePrimaryAndUser(url(), member, password.text())
            : ReplicaSet.ensurePrimary(url(), member));
  }

  private int port() {
    return home.port(name());
  }

  /**
   * Less than MongoDB's own half of memory, as it shares the machine. A small cache slows writes.
   */
  private static int cacheGigabytes() {
    long memory =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    return Math.clamp((memory >> 30) / 5, 1, 4);
  }
}
