package io.tinyhop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tinyhop.batches.Click;
import io.tinyhop.client.Account;
import io.tinyhop.client.Link;
import io.tinyhop.client.Parallel;
import io.tinyhop.servers.Launch;
import io.tinyhop.servers.Server;
import io.tinyhop.servers.Toolchain;
import io.tinyhop.stacks.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class SpoolFaultsTest extends Drill {
  private Path spools() {
    return Path.of(stack.serviceSettings().get("TINYHOP_SPOOL_DIR"));
  }

  @Test
  void anUnwritableDiskFailsNoRedirectAndLosesNoClick() throws IOException {
    Traffic traffic = startTraffic();
    stack.stop("redirect-service-2");
    // A file in the place of the folder stops root too.
    Path aside = Files.move(spools(), spools().resolveSibling("spool-aside"));
    Files.createFile(spools());
    try {
      stack.start("redirect-service-2");
      await()
          .atMost(Duration.ofSeconds(15))
          .until(
              () ->
                  Files.readString(stack.log("redirect-service-2"))
                      .contains("The spool cannot be written"));
      traffic.goOn(Duration.ofSeconds(1));
      traffic.assertAllServedAndCountedOnce();
    } finally {
      Files.delete(spools());
      Files.move(aside, spools());
    }
  }

  /** With a limit of no bytes on its files, every write fails as on a full disk. */
  @Test
  void aReplicaStartsOnAFullDiskAndSendsItsClicksStraightToTheBroker() throws IOException {
    assumeTrue(Toolchain.has("prlimit"), "prlimit is not on PATH");
    Server replica =
        stack.everyServer().stream()
            .filter(server -> server.name().equals("redirect-service-2"))
            .findFirst()
            .orElseThrow();
    Launch full = replica.prepare().under(List.of("prlimit", "--fsize=0"));
    stack
        .supervisor()
        .start(new Program(replica.name(), replica.ports(), full.command(), full.environment()));
    stack.stop("redirect-service");
    await().atMost(Duration.ofSeconds(30)).until(replica::isHealthy);
    Link link = owner.create("https://example.com/full-disk");

    await().until(() -> anyone.head("/" + link.code()).status() == 302);
    assertThat(Parallel.map(500, 4, _ -> anyone.visit(link.code()).status())).containsOnly(302);

    await().atMost(Duration.ofSeconds(30)).until(() -> owner.link(link.code()).allClicks() == 500);
  }

  @Test
  void aLongBacklogDrainsWhileRedirectsGoOn() throws IOException {
    Account account = anyone.newAccount();
    Link link = account.client().create("https://example.com/backlog");
    Click click = Batches.clickOn(link, account);
    int batches = 6000; // Ten minutes of them.
    Path prepared = Files.createDirectory(spools().resolve("prepared"));
    try (OutputStream segment =
        Files.newOutputStream(prepared.resolve("0000000000000000001.segment"))) {
      for (int i = 0; i < batches; i++) {
        segment.write(recordOf(Batches.of(click, 100), 100));
      }
    }
    Traffic traffic = startTraffic();

    Files.move(prepared, spools().resolve("99"));

    await()
        .atMost(Duration.ofSeconds(90))
        .until(() -> account.client().link(link.code()).clicks() >= batches * 100L);
    traffic.assertAllServedAndCountedOnce();
    assertThat(account.client().link(link.code()).clicks()).isEqualTo(batches * 100L);
  }

  private static byte[] recordOf(byte[] batch, int clicks) {
    byte[] rest =
        ByteBuffer.allocate(10 + batch.length)
            .put((byte) 1)
            .put((byte) 0)
            .putInt(clicks)
            .putInt(batch.length)
            .put(batch)
            .array();
    CRC32C checksum = new CRC32C();
    checksum.update(rest);
    return ByteBuffer.allocate(4 + rest.length).putInt((int) checksum.getValue()).put(rest).array();
  }
}
