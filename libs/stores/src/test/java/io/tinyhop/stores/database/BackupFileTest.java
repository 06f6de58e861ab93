package io.tinyhop.stores.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupFileTest {
  private Path file;

  @BeforeTry
  void chooseFile() throws IOException {
    file = Files.createTempFile("backup", ".gz");
  }

  @AfterTry
  void removeFile() throws IOException {
    Files.delete(file);
  }

  @Property(tries = 30, seed = "1")
  void whatIsWrittenIsReadBackInOrder(@ForAll @Size(max = 20) List<Long> values)
      throws IOException {
    write(file, values);

    List<Object> read = new ArrayList<>();
    BackupFile.read(
        file,
        new BackupFile.Sink() {
          @Override
          public void collection(String name) {
            read.add(name);
          }

          @Override
          public void document(RawBsonDocument document) {
            read.add(document.getNumber("n").longValue());
          }
        });

    assertThat(read.removeFirst()).isEqualTo("links");
    assertThat(read).isEqualTo(values);
  }

  @Property(tries = 60, seed = "2")
  void aFileCutAnywhereIsRefused(@ForAll @IntRange(max = 1000) int missing) throws IOException {
    write(file, List.of(1L, 2L, 3L));
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 1 - missing % whole.length));

    assertThatThrownBy(() -> BackupFile.check(file)).isInstanceOf(IOException.class);
  }

  @Test
  void aWrongChecksumIsRefused(@TempDir Path folder) throws IOException {
    Path backup = folder.resolve("backup");
    write(backup, List.of(1L));
    byte[] bytes = Files.readAllBytes(backup);
    bytes[bytes.length - 8] ^= 1;
    Files.write(backup, bytes);

    assertThatThrownBy(() -> BackupFile.check(backup)).isInstanceOf(IOException.class);
  }

  @Test
  void aFailedBackupLeavesTheLastOneWholeAndPrivate(@TempDir Path folder) throws IOException {
    Path backup = folder.resolve("backup");
    write(backup, List.of(1L));
    byte[] before = Files.readAllBytes(backup);

    assertThatThrownBy(
            () ->
                BackupFile.write(
                    backup,
                    sink -> {
                      sink.collection("links");
                      throw new IOException("gone");
                    }))
        .hasMessage("gone");

    assertThat(folder.toFile().list()).containsExactly("backup");
    assertThat(backup).hasBinaryContent(before);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(backup)))
        .isEqualTo("rw-------");
  }

  private static void write(Path target, List<Long> values) throws IOException {
    BackupFile.write(
        target,
        sink -> {
          sink.collection("links");
          for (long value : values) {
            sink.document(RawBsonDocument.parse("{n: " + value + "}"));
          }
        });
  }
}
