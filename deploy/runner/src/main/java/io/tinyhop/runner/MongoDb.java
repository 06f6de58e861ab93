package io.tinyhop.runner;

import java.util.List;

/** MongoDB as a replica set of one member, which transactions need. */
public record MongoDb(Home home) implements Store {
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
    return ReplicaSet.url(Ports.HOST, port());
  }

  @Override
  public Launch prepare() {
    return new Launch(
        List.of(
            Toolchain.program("mongod").toString(),
            "--dbpath=" + home.data(name()),
            "--bind_ip=" + Ports.HOST,
            "--port=" + port(),
            "--nounixsocket",
            "--replSet=" + ReplicaSet.NAME,
            "--oplogSize=1024",
            "--wiredTigerCacheSizeGB=1",
            "--quiet"));
  }

  @Override
  public boolean isHealthy() {
    return Probe.accepts(port()) && ReplicaSet.ensurePrimary(url(), Ports.HOST + ":" + port());
  }

  private int port() {
    return home.port(name());
  }
}
