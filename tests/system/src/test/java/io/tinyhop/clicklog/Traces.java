package io.tinyhop.clicklog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.MongoClients;
import io.tinyhop.runner.Stack;
import io.tinyhop.stacks.CacheServer;
import io.tinyhop.testing.SeaweedFs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.bson.Document;
import org.bson.RawBsonDocument;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Everything that a stack has stored or logged, by place, with what is compressed in it unpacked.
 */
final class Traces {
  private Traces() {}

  static Map<String, String> of(Stack stack, Path home, S3Client s3) {
    return Map.of(
        "MongoDB", inMongoDb(stack),
        "Redis", inRedis(stack),
        "the spool", inFiles(home, "spool|redirect-service/"),
        "the logs", inFiles(home, "\\.log$"),
        "S3",
            s3.listObjectsV2Paginator(list -> list.bucket(SeaweedFs.BUCKET)).contents().stream()
                .map(
                    object ->
                        unpacked(
                            s3.getObjectAsBytes(
                                    get -> get.bucket(SeaweedFs.BUCKET).key(object.key()))
                                .asByteArray()))
                .collect(Collectors.joining()));
  }

  private static String inMongoDb(Stack stack) {
    var all = new StringBuilder();
    try (var mongo = MongoClients.create(stack.serviceSettings().get("TINYHOP_MONGODB_URL"))) {
      var database = mongo.getDatabase("tinyhop");
      for (Document collection :
          database.listCollections().filter(new Document("type", "collection"))) {
        for (RawBsonDocument document :
            database.getCollection(collection.getString("name"), RawBsonDocument.class).find()) {
          all.append(unpacked(document.getByteBuffer().array()));
        }
      }
    }
    return all.toString();
  }

  private static String inRedis(Stack stack) {
    return Stream.of("TINYHOP_REDIS_CACHE_URL", "TINYHOP_REDIS_LIMITS_URL")
        .map(name -> URI.create(stack.serviceSettings().get(name)))
        .map(
            url ->
                new CacheServer(
                    url.getPort(), requireNonNullElse(url.getUserInfo(), ":").substring(1)))
        .map(
            server ->
                server.run(
                    "EVAL",
                    """
            local all = {}
            for _, key in ipairs(redis.call('KEYS', '*')) do
              table.insert(all, {key, redis.call(redis.call('TYPE', key).ok == 'hash' and 'HGETALL' or 'GET', key)})
            end
            return all""",
                    "0"))
        .collect(Collectors.joining());
  }

  private static String inFiles(Path home, String pattern) {
    var all = new StringBuilder();
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(
                  file -> Pattern.compile(pattern).matcher(home.relativize(file).toString()).find())
              .toList()) {
        all.append(unpacked(Files.readAllBytes(file)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return all.toString();
  }

  /** The bytes, and each gzip or zlib stream that starts anywhere in them. */
  private static String unpacked(byte[] bytes) {
    var all = new ByteArrayOutputStream();
    all.writeBytes(bytes);
    for (int at = 0; at < bytes.length - 1; at++) {
      boolean isGzip = bytes[at] == 0x1f && bytes[at + 1] == (byte) 0x8b;
      if (isGzip || (bytes[at] == 0x78 && bytes[at + 1] == 0x01)) {
        var rest = new ByteArrayInputStream(bytes, at, bytes.length - at);
        try (InputStream stream =
            isGzip ? new GZIPInputStream(rest) : new InflaterInputStream(rest)) {
          stream.transferTo(all);
        } catch (IOException _) {
          // It only looked like the start of one.
        }
      }
    }
    return all.toString(ISO_8859_1);
  }
}
