package io.tinyhop.stacks;

import io.tinyhop.servers.Home;
import io.tinyhop.servers.Launch;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.Server;
import io.tinyhop.servers.Supervisor;
import io.tinyhop.servers.Toolchain;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The processes of clustered stores, which run beside the shared stack and are known by port. */
public final class Nodes {
  static final String HOST = "127.0.0.1";
  static final Path FOLDER = SharedStack.HOME.resolve("clusters");

  private record Node(String name, int port, List<String> command) implements Server {
    @Override
    public List<Integer> ports() {
      return List.of(port);
    }

    @Override
    public Launch prepare() {
      return new Launch(command, Map.of(), List.of());
    }

    @Override
    public boolean isHealthy() {
      try (var _ = new Socket(InetAddress.ofLiteral(HOST), port)) {
        return true;
      } catch (IOException starting) {
        return false;
      }
    }
  }

  private final Supervisor supervisor = new Supervisor(new Home(FOLDER));

  /** Starts a program in a folder of its own, and returns its port once it listens. */
  int start(String program, List<String> arguments) {
    int port = Ports.free();
    var command = new ArrayList<>(List.of(Toolchain.program(program).toString()));
    command.addAll(arguments);
    command.addAll(List.of("--port", Integer.toString(port)));
    supervisor.start(new Node(Integer.toString(port), port, command));
    return port;
  }

  public void kill(int port) {
    supervisor.process(Integer.toString(port)).orElseThrow().destroyForcibly();
  }

  /** Their data is not needed again, and a MongoDB member takes 15 s to leave politely. */
  void killAll() {
    supervisor
        .started()
        .forEach(name -> supervisor.process(name).ifPresent(ProcessHandle::destroyForcibly));
    supervisor.stop(supervisor.started());
  }

  static String address(int port) {
    return HOST + ":" + port;
  }
}
