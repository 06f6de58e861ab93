package io.tinyhop.runner.demo;

import io.tinyhop.batches.Click;
import io.tinyhop.runner.Stack;
import io.tinyhop.servers.StackException;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.bson.Document;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Makes an account with links and months of clicks. */
public final class Demo {
  /** Who to sign in as, and how many clicks are on their way to the totals. */
  public record Filled(String username, String password, int clicks) {}

  private record Sample(
      String code, String title, String url, String tags, int ageInDays, int clicksADay) {}

  private static final String APP = "get-app";
  private static final List<Sample> LINKS =
      List.of(
          new Sample("board", "Board papers", "https://files.example.com/board/papers", "", 200, 0),
          new Sample(
              "jobs",
              "Open roles",
              "https://example.com/careers?team=engineering",
              "hiring",
              180,
              9),
          new Sample(
              "lunch",
              "Lunch menu",
              "https://cafe.example.org/menus/this-week.pdf",
              "print",
              150,
              25),
          new Sample(APP, "Get the app", "https://example.com/app", "product", 70, 6),
          new Sample(
              "press", "Press kit", "https://example.com/about/press-kit.zip", "launch", 20, 4),
          new Sample(
              "launch",
              "Launch announcement",
              "https://blog.example.com/posts/introducing-our-new-app",
              "launch|social",
              10,
              40));

  /** By system, for the link whose code is {@link #APP}. */
  static final Map<String, String> STORES =
      new TreeMap<>(
          Map.of(
              "iOS",
              "https://apps.example.com/ios",
              "Android",
              "https://apps.example.com/android"));

  private final Stack stack;
  private final HttpClient http;
  private final Instant now = Instant.now();
  private String token = "";

  private Demo(Stack stack, HttpClient http) {
    this.stack = stack;
    this.http = http;
  }

  public static Filled fill(Stack stack) throws IOException, InterruptedException {
    try (HttpClient http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build()) {
      return new Demo(stack, http).fill();
    }
  }

  private Filled fill() throws IOException, InterruptedException {
    String suffix = "-" + UUID.randomUUID().toString().substring(0, 6);
    String password = UUID.randomUUID().toString().substring(0, 18);
    String account =
        new Document("name", "Demo")
            .append("username", "demo" + suffix)
            .append("password", password)
            .toJson();
    var owner = new ObjectId(call("/api/signup", account).getString("id"));
    token = call("/api/signin", account).getString("token");
    if (importLinks("") == 0) {
      importLinks(suffix); // An earlier demo has the codes.
    }
    var visits = new DemoClicks(now);
    List<Click> clicks = new ArrayList<>();
    for (Document link : call("/api/links", null).getList("items", Document.class)) {
      Sample sample =
          LINKS.stream()
              .filter(one -> one.url().equals(link.getString("url")))
              .findAny()
              .orElseThrow();
      clicks.addAll(
          visits.on(
              new ObjectId(link.getString("id")),
              link.getString("code"),
              owner,
              createdAt(sample),
              sample.clicksADay(),
              sample.code().equals(APP) ? sample.url() : ""));
    }
    ClickSender.send(stack, clicks.stream());
    return new Filled("demo" + suffix, password, clicks.size());
  }

  /** Only an import can make a link with a past. Returns how many it made. */
  private int importLinks(String suffix) throws IOException, InterruptedException {
    List<Document> rules =
        STORES.entrySet().stream()
            .map(
                store ->
                    new Document("url", store.getValue())
                        .append("when", new Document("systems", List.of(store.getKey()))))
            .toList();
    String file =
        LINKS.stream()
            .map(
                link ->
                    new Document("code", link.code() + suffix)
                        .append("title", link.title())
                        .append("url", link.url())
                        .append("tags", link.tags())
                        .append("created", createdAt(link).toString())
                        .append("private", link.clicksADay() == 0)
                        .append("rules", link.code().equals(APP) ? rules : null)
                        .toJson())
            .collect(Collectors.joining("\n"));
    String address = "/api/imports/" + call("/api/imports?name=demo.jsonl", file).getString("id");
    Document report;
    do {
      Thread.sleep(200);
      report = call(address, null);
    } while (report.getString("state").equals("running"));
    return report.getInteger("imported");
  }

  private Instant createdAt(Sample link) {
    return now.minus(link.ageInDays(), ChronoUnit.DAYS).truncatedTo(ChronoUnit.DAYS);
  }

  /** A POST, or with no body a GET. */
  private Document call(String path, @Nullable String body)
      throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(stack.address().resolve(path))
            .header("Authorization", "Bearer " + token);
    if (body != null) {
      request
          .header("Content-Type", "application/json")
          .POST(HttpRequest.BodyPublishers.ofString(body));
    }
    HttpResponse<String> reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    Document answer = Document.parse(reply.body());
    if (reply.statusCode() >= 400) {
      throw new StackException("The demo could not be made. " + answer.getString("detail"));
    }
    return answer;
  }
}
