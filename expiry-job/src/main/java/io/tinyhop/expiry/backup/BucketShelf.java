package io.tinyhop.expiry.backup;

import io.tinyhop.stores.database.BackupFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;

/**
 * A folder of an S3 bucket.
 *
 * @param prefix empty, or ending in a slash
 */
record BucketShelf(S3Client s3, String bucket, String prefix) implements Shelf {

  private static final Duration LONGEST_UPLOAD = Duration.ofMinutes(20);

  static BucketShelf at(String address, S3Client s3) {
    String[] parts = (address.replaceAll("^s3://|/+$", "") + "/").split("/", 2);
    return new BucketShelf(s3, parts[0], parts[1]);
  }

  @Override
  public void put(String name, BackupFile.Source source) throws IOException {
    Path file = Files.createTempFile("tinyhop-", ".backup");
    try {
      BackupFile.write(file, source);
      try {
        upload(name, file);
      } catch (NoSuchBucketException _) {
        s3.createBucket(request -> request.bucket(bucket));
        upload(name, file);
      }
    } finally {
      Files.delete(file);
    }
  }

  private void upload(String name, Path file) {
    s3.putObject(
        request ->
            request
                .bucket(bucket)
                .key(prefix + name)
                .overrideConfiguration(call -> call.apiCallTimeout(LONGEST_UPLOAD)),
        file);
  }

  @Override
  public List<String> names() {
    return s3
        .listObjectsV2Paginator(request -> request.bucket(bucket).prefix(prefix).delimiter("/"))
        .contents()
        .stream()
        .map(object -> object.key().substring(prefix.length()))
        .toList();
  }

  @Override
  public void remove(String name) {
    s3.deleteObject(request -> request.bucket(bucket).key(prefix + name));
  }
}
