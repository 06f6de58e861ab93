package io.tinyhop.runner;

import io.tinyhop.servers.Home;
import io.tinyhop.servers.MongoDb;
import io.tinyhop.servers.Ports;
import io.tinyhop.servers.RabbitMq;
import io.tinyhop.servers.Redis;
import io.tinyhop.servers.Server;
import io.tinyhop.servers.StackException;
import io.tinyhop.servers.Store;
import io.tinyhop.servers.StorePassword;
import io.tinyhop.servers.Supervisor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The whole of Tinyhop as processes on loopback: gateway, services and stores. */
public final class Stack {
  private static final int MOST_REPLICAS = 16;

  private final Path distribution;
  private final Home home;
  private final Settings settings;
  private final Scheduling scheduling;
  private final Supervisor supervisor;
  private final Map<String, String> serviceSettings;
  private final List<Store> stores = new ArrayList<>();
  private final List<Service> services = new ArrayList<>();
  private final Gateway gateway;
  private final URI address;

  /**
   * @param distribution a built checkout or an unpacked release
   * @param settings TINYHOP_* variables, all passed on. A store whose URL is here is not started.
   */
  public Stack(Path distribution, Path home, Map<String, String> settings) {
    this.distribution = distribution.toAbsolutePath().normalize();
    this.home = new Home(home);
    this.settings = new Settings(settings);
    supervisor = new Supervisor(this.home);
    int port = this.settings.number("TINYHOP_PORT", 8080, 65_535);
    address = URI.create("http://localhost:" + port);

    serviceSettings = this.settings.all();
    provide("TINYHOP_BASE_URL", address.toString());
    // The gateway needs the other half of the cores.
    provide(
        "TINYHOP_EVENT_LOOPS",
        Integer.toString(Math.max(1, Runtime.getRuntime().availableProcessors() / 2)));
    provide("TINYHOP_SPOOL_DIR", this.home.data("spool").toString());
    // Redirects would queue behind the bursts of counting, and creates share trips if they wait.
    scheduling = Scheduling.of(this.settings);
    StorePassword password = this.settings.storePassword();
    addStore("TINYHOP_MONGODB_URL", new MongoDb(this.home, scheduling.background(), password));
    addStore("TINYHOP_REDIS_CACHE_URL", Redis.cache(this.home).with(password));
    addStore("TINYHOP_REDIS_LIMITS_URL", Redis.limits(this.home).with(password));
    addStore("TINYHOP_RABBITMQ_URL", new RabbitMq(this.home, password));

    addService("auth-service", 1, List.of());
    addService("link-service", replicas("TINYHOP_LINK_REPLICAS"), scheduling.background());
    addService("redirect-service", replicas("TINYHOP_REDIRECT_REPLICAS"), scheduling.redirects());
    addService("counter-worker", replicas("TINYHOP_WORKER_REPLICAS"), scheduling.background());
    addService("expiry-job", 1, scheduling.background());

    Map<String, String> gatewaySettings = this.settings.all();
    gatewaySettings.put("TINYHOP_AUTH_SERVERS", addresses("auth-service"));
    gatewaySettings.put("TINYHOP_LINK_SERVERS", addresses("link-service"));
    gatewaySettings.put("TINYHOP_REDIRECT_SERVERS", addresses("redirect-service"));
    if (this.settings.has("TINYHOP_ACME_EMAIL") && !this.settings.has("TINYHOP_GATEWAY_SECRET")) {
      String file = this.home.secret("gateway").toString();
      serviceSettings.put("TINYHOP_GATEWAY_SECRET_FILE", file);
      gatewaySettings.put("TINYHOP_GATEWAY_SECRET_FILE", file);
    }
    gateway =
        new Gateway(
            this.distribution,
            this.home,
            port,
            gatewaySettings,
            scheduling.gateway(),
            this.settings.has("TINYHOP_METRICS_PORT") ? metricsServer() : "");
  }

  public Map<String, String> settings() {
    return settings.all();
  }

  /** The same processes and data. What it starts has the other settings. */
  public Stack with(Map<String, String> otherSettings) {
    return new Stack(distribution, home.root(), otherSettings);
  }

  /** Starts whatever is down or out of date, side by side, and returns once all is healthy. */
  public void up() {
    stopWhatIsOutOfDate();
    servers().forEach(supervisor::launch);
    servers().forEach(supervisor::awaitHealthy);
    makeStartCache();
  }

  /** All at once, so that no old service runs on while a new one migrates the data. */
  public void stopWhatIsOutOfDate() {
    supervisor.stop(
        Stream.concat(
                leftOvers().stream(),
                services.stream().filter(supervisor::isOutOfDate).map(Server::name))
            .toList());
  }

  /** For when the stack is up. It goes on in the background. */
  public void makeStartCache() {
    new StartCache(distribution, home).makeIfMissing(supervisor, serviceSettings);
  }

  /** Stops everything, in an order that lets the services finish their work. The data stays. */
  public void down() {
    stop(gateway.name());
    supervisor.stop(
        Stream.concat(services.stream().map(Server::name), leftOvers().stream()).toList());
    supervisor.stop(stores.stream().map(Server::name).toList());
    supervisor.stop(supervisor.started());
  }

  public URI address() {
    return address;
  }

  public Scheduling scheduling() {
    return scheduling;
  }

  public List<String> names() {
    return servers().map(Server::name).toList();
  }

  /** Returns once the process is healthy. */
  public void start(String name) {
    supervisor.start(server(name));
  }

  /** Starts the process without waiting for it. */
  public void launch(String name) {
    supervisor.launch(server(name));
  }

  public void stop(String name) {
    supervisor.stop(List.of(server(name).name()));
  }

  public Optional<ProcessHandle> process(String name) {
    return supervisor.process(name);
  }

  public int port(String name) {
    return server(name).ports().getFirst();
  }

  public int managementPort(String name) {
    if (server(name) instanceof Service service) {
      return service.managementPort();
    }
    throw new StackException(name + " has no management port.");
  }

  public Path log(String name) {
    return home.log(server(name).name());
  }

  /** The variables that a server runs with, which its own tools need in order to find it. */
  public Map<String, String> environment(String name) {
    try {
      return server(name).prepare().environment();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What every service is given, the stores' URLs included. */
  public Map<String, String> serviceSettings() {
    return Map.copyOf(serviceSettings);
  }

  /** As the services see it, from its variable or its file. */
  public String setting(String name, String fallback) {
    return new Settings(serviceSettings).text(name, fallback);
  }

  /** Every process, the servers' companions too. */
  public List<Server> everyServer() {
    return servers()
        .flatMap(server -> Stream.concat(Stream.of(server), server.companions().stream()))
        .toList();
  }

  public Supervisor supervisor() {
    return supervisor;
  }

  public Home home() {
    return home;
  }

  public boolean isHealthy(String name) {
    return process(name).isPresent() && server(name).isHealthy();
  }

  /** Processes that earlier settings asked for and these do not. */
  public List<String> leftOvers() {
    List<String> wanted = everyServer().stream().map(Server::name).toList();
    return supervisor.started().stream().filter(name -> !wanted.contains(name)).toList();
  }

  /**
   * The gateway leads: its port is the likeliest to be taken, and its workers must be on record
   * before anything else can fail. Stores precede services, whose failure they would explain.
   */
  private Stream<Server> servers() {
    return Stream.<List<? extends Server>>of(List.of(gateway), stores, services)
        .flatMap(List::stream);
  }

  private Server server(String name) {
    return servers()
        .filter(server -> server.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new StackException(
                    "There is no " + name + ". The names are " + String.join(", ", names()) + "."));
  }

  private void provide(String setting, String value) {
    if (!settings.has(setting)) {
      serviceSettings.put(setting, value);
    }
  }

  private void addStore(String urlSetting, Store store) {
    if (!settings.has(urlSetting)) {
      stores.add(store);
      serviceSettings.put(urlSetting, store.url());
    }
  }

  private void addService(String module, int replicas, List<String> scheduler) {
    for (int replica = 1; replica <= replicas; replica++) {
      services.add(new Service(distribution, home, module, replica, serviceSettings, scheduler));
    }
  }

  private int replicas(String setting) {
    return settings.number(setting, 1, MOST_REPLICAS);
  }

  private String addresses(String module) {
    return services.stream()
        .filter(service -> service.module().equals(module))
        .map(Service::upstream)
        .collect(Collectors.joining(" "));
  }

  /** Nginx's configuration for one port with every service's metrics. */
  private String metricsServer() {
    return services.stream()
        .map(
            service ->
                "location = /%s/metrics { proxy_pass http://%s:%d/q/metrics; }"
                    .formatted(service.name(), Ports.HOST, service.managementPort()))
        .collect(
            Collectors.joining(
                "\n",
                "server {\nlisten %s:%d;\n"
                    .formatted(Ports.HOST, settings.number("TINYHOP_METRICS_PORT", 1, 65_535)),
                "\nlocation / { return 404; }\n}\n"));
  }
}
