package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.sun.net.httpserver.HttpServer;
import io.tinyhop.client.Account;
import io.tinyhop.client.Json;
import io.tinyhop.client.Link;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.Test;

/** What SECURITY.md says is never stored, logged or asked for. */
class KeptSecretsTest extends Journey {
  @Test
  void aVisitorsWholeAddressIsInNoLogAndNoDocument() throws IOException {
    String address = "127.91.92.93";
    var visitor = new RawClient(stack.address(), InetAddress.ofLiteral(address));
    String browser = "User-Agent: " + CHROME;
    Link link = owner.create(Map.of("url", newUrl(), "password", "open sesame"));
    visitor.get("/" + link.code(), browser, "Link-Password: wrong").expect(403);
    visitor.get("/" + link.code(), browser, "Link-Password: open sesame").expect(302);
    visitor.get("/noSuchOne", browser).expect(404);
    visitor.get("/" + link.code(), browser, "Content-Length: 7654321").expect(413);
    counted(owner, link, 1);
    await()
        .until(
            () ->
                Files.readString(stack.log("gateway"), ISO_8859_1)
                    .contains("too large body: 7654321"));

    assertThat(placesOf(List.of(address))).isEmpty();
  }

  @Test
  void noPasswordKeyOrTokenIsInALogOrADocument() throws IOException {
    Account account = anyone.newAccount();
    String key =
        account
            .client()
            .post("/api/keys", Map.of("name", "Script", "scope", "write"))
            .expect(201)
            .text("/key");
    String linkPassword = UUID.randomUUID().toString();
    anyone.withToken(key).create(Map.of("url", newUrl(), "password", linkPassword));
    String claims =
        new String(Base64.getUrlDecoder().decode(account.token().split("\\.", -1)[1]), ISO_8859_1);
    String session = Json.read(claims).required("sid").asText();
    assertThat(placesOf(List.of(account.username()))).contains("accounts_v3");
    assertThat(placesOf(List.of(account.password(), linkPassword, key, account.token(), session)))
        .isEmpty();
  }

  @Test
  void byDefaultNoDestinationIsRequested() throws IOException {
    var requests = new AtomicInteger();
    HttpServer site =
        HttpServer.create(
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.9"), 0),
            0,
            "/",
            exchange -> {
              requests.incrementAndGet();
              exchange.close();
            });
    site.start();
    try {
      // At an address that this stack may call. With fetching on, it would within two seconds.
      Link link = owner.create("http://127.0.0.9:" + site.getAddress().getPort() + "/");
      anyone.visit(link.code() + "+").expect(200);
      anyone.visit(link.code()).expect(302);
      await().during(Duration.ofSeconds(5)).until(() -> requests.get() == 0);
    } finally {
      site.stop(0);
    }
  }

  /** The logs and collections that hold any of the texts. */
  private Set<String> placesOf(List<String> texts) throws IOException {
    Set<String> places = new TreeSet<>();
    for (String name : stack.names()) {
      if (texts.stream().anyMatch(Files.readString(stack.log(name), ISO_8859_1)::contains)) {
        places.add(name + ".log");
      }
    }
    try (MongoClient mongo =
        MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"))) {
      MongoDatabase database = mongo.getDatabase("tinyhop");
      for (String name :
          database.listCollectionNames().filter(new Document("type", "collection"))) {
        for (RawBsonDocument document :
            database.getCollection(name, RawBsonDocument.class).find()) {
          if (texts.stream()
              .anyMatch(ISO_8859_1.decode(document.getByteBuffer().asNIO()).toString()::contains)) {
            places.add(name);
          }
        }
      }
    }
    return places;
  }
}
