package io.tinyhop.clicklog;

import io.tinyhop.service.background.OnceAMinute;
import io.tinyhop.service.problems.ProblemType;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.DeleteObjectsResponse;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;

/** The S3 bucket. Any failure is a {@link Problem} that says to try again. */
@Singleton
class RemoteStore {

  private static final Logger LOG = Logger.getLogger(RemoteStore.class);

  /** The most that S3 takes in one request. */
  private static final int KEYS_A_DELETE = 1000;

  private final OnceAMinute warnings = new OnceAMinute();
  private final String bucket;
  private final @Nullable S3Client client;

  RemoteStore(S3Access.Settings settings) {
    bucket = settings.bucket().orElse("");
    client = bucket.isEmpty() ? null : S3Access.connect(settings);
  }

  boolean isSetUp() {
    return client != null;
  }

  void put(String key, ByteBuffer content) {
    call(
        s3 -> {
          Supplier<Object> put =
              () ->
                  s3.putObject(
                      request -> request.bucket(bucket).key(key).contentType("application/gzip"),
                      RequestBody.fromByteBuffer(content));
          try {
            return put.get();
          } catch (NoSuchBucketException e) {
            s3.createBucket(request -> request.bucket(bucket));
            return put.get();
          }
        });
  }

  byte[] get(LogPart.Copy copy, int bytes) {
    return call(s3 -> read(s3, copy, bytes));
  }

  /** Empty where the object is yet to be uploaded, or gone. */
  Optional<byte[]> find(LogPart.Copy copy, int bytes) {
    return call(
        s3 -> {
          try {
            return Optional.of(read(s3, copy, bytes));
          } catch (NoSuchKeyException | NoSuchBucketException e) {
            return Optional.empty();
          }
        });
  }

  /** Uploads the object again, with other bytes in one part's place. */
  void overwrite(LogPart.Copy copy, byte[] part) {
    byte[] whole =
        call(
            s3 ->
                s3.getObjectAsBytes(request -> request.bucket(bucket).key(copy.object()))
                    .asByteArrayUnsafe());
    put(copy.object(), ByteBuffer.wrap(whole).put((int) copy.offset(), part));
  }

  private byte[] read(S3Client s3, LogPart.Copy copy, int bytes) {
    String range = "bytes=" + copy.offset() + "-" + (copy.offset() + bytes - 1);
    return s3.getObjectAsBytes(
            request ->
                request
                    .bucket(bucket)
                    .key(copy.object())
                    .range(range)
                    .overrideConfiguration(call -> call.apiCallTimeout(Duration.ofSeconds(5))))
        .asByteArray();
  }

  /** A key that has no object counts as deleted. */
  void delete(List<String> keys) {
    keys.stream()
        .map(key -> ObjectIdentifier.builder().key(key).build())
        .gather(Gatherers.windowFixed(KEYS_A_DELETE))
        .forEach(objects -> call(s3 -> delete(s3, objects)));
  }

  private DeleteObjectsResponse delete(S3Client s3, List<ObjectIdentifier> objects) {
    DeleteObjectsResponse reply =
        s3.deleteObjects(
            request -> request.bucket(bucket).delete(all -> all.objects(objects).quiet(true)));
    // The status is 200 even when objects were refused.
    if (!reply.errors().isEmpty()) {
      throw SdkException.builder()
          .message(
              reply.errors().size() + " objects were not deleted: " + reply.errors().getFirst())
          .build();
    }
    return reply;
  }

  private <T> T call(Function<S3Client, T> request) {
    if (client == null) {
      throw ProblemType.UNAVAILABLE.because(
          "These clicks are in an S3 store that is no longer set up.");
    }
    try {
      return request.apply(client);
    } catch (SdkException e) {
      if (warnings.isDue()) {
        LOG.warnf("S3 failed: %s", e.toString());
      }
      throw ProblemType.UNAVAILABLE.because(
          "The store of older clicks does not answer. Try again shortly.");
    }
  }
}
