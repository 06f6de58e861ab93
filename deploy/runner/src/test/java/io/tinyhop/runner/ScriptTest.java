package io.tinyhop.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.servers.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What ./tinyhop decides to run, on a PATH where the big tools only write down their calls. */
class ScriptTest {
  private static final List<String> SERVICES =
      List.of("auth-service", "link-service", "redirect-service", "counter-worker", "expiry-job");

  @TempDir Path folder;
  private Path project;
  private Path bin;
  private final Map<String, String> environment = new HashMap<>();

  private record Outcome(int status, List<String> lines) {}

  @BeforeEach
  void layOutACheckout() throws IOException {
    project = folder.resolve("my project");
    for (String file :
        List.of(
            "pom.xml",
            "deploy/environment.yml",
            "deploy/environment-release.yml",
            "deploy/environment-mongodb.yml",
            "link-service/pom.xml",
            "libs/links/pom.xml",
            "gateway/console/package-lock.json",
            "link-service/src/main/A.java",
            "libs/links/src/main/B.java")) {
      write(project.resolve(file), "");
    }
    Files.copy(
        StackTest.CHECKOUT.resolve("tinyhop"),
        project.resolve("tinyhop"),
        StandardCopyOption.COPY_ATTRIBUTES);
    bin = Files.createDirectory(folder.resolve("bin"));
    for (String program :
        List.of(
            "bash",
            "cat",
            "cksum",
            "dirname",
            "find",
            "od",
            "tr",
            "rm",
            "touch",
            "cp",
            "ln",
            "mkdir",
            "sleep",
            "sed",
            "grep",
            Toolchain.has("flock") ? "flock" : "lockf",
            "tail")) {
      write(bin.resolve(program), "#!/bin/sh\nexec '" + Toolchain.program(program) + "' \"$@\"\n");
    }
    environment.put("PATH", bin.toString());
    environment.put("HOME", folder.toString());
  }

  @Test
  void withNoToolItSaysInTwoLinesWhatToInstall() throws Exception {
    Outcome outcome = run("up");
    assertThat(outcome.status()).isOne();
    assertThat(outcome.lines())
        .satisfiesExactly(
            first -> assertThat(first).contains("micromamba"),
            second -> assertThat(second).contains("Docker"));
  }

  @Test
  void withOnlyDockerItUsesCompose() throws Exception {
    recorder(bin.resolve("docker"));
    environment.put("TINYHOP_PORT", "9090");
    assertThat(run("up").lines())
        .contains(
            "docker compose -f " + project + "/deploy/compose.yml up --build --wait",
            "Tinyhop is up at http://localhost:9090");
  }

  @ParameterizedTest
  @ValueSource(strings = {"micromamba", "mamba", "conda"})
  void aCondaToolInstallsOnceAndComesBeforeDocker(String tool) throws Exception {
    recorder(bin.resolve("docker"));
    Files.createDirectories(folder.resolve(".cache/tinyhop"));
    Path installed = folder.resolve("installed");
    write(
        bin.resolve(tool),
        "#!/bin/sh\necho \"${7##*/}\" >>'%s'; mkdir -p \"$5\"; cp -R '%s/.' \"$5\"\n"
            .formatted(installed, toolchain()));
    assertThat(run("up").lines()).noneMatch(line -> line.startsWith("docker"));
    assertThat(run("up").lines()).anyMatch(line -> line.startsWith("java "));
    assertThat(Files.readAllLines(installed))
        .containsExactly("environment.yml", "environment-mongodb.yml");
  }

  @Test
  void twoFirstRunsOfAReleaseInstallOnlyWhatItNeedsAndOnce() throws Exception {
    write(project.resolve("deploy/runner/target/runner.jar"), "");
    Files.delete(project.resolve("pom.xml"));
    Path installed = folder.resolve("installed");
    write(
        bin.resolve("micromamba"),
        "#!/bin/sh\necho \"${7##*/}\" >>'%s'; sleep 1; mkdir -p \"$5\"; cp -R '%s/.' \"$5\"\n"
            .formatted(installed, toolchain()));

    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (var outcome : threads.<Outcome>invokeAll(List.of(() -> run("up"), () -> run("up")))) {
        assertThat(outcome.get().status()).isZero();
      }
    }

    assertThat(Files.readAllLines(installed))
        .containsExactly("environment-release.yml", "environment-mongodb.yml");
  }

  @Test
  void aReleaseRunsOnTheVersionsThatAreTested() throws IOException {
    assertThat(Files.readAllLines(StackTest.CHECKOUT.resolve("deploy/environment-release.yml")))
        .filteredOn(line -> line.contains("="))
        .isNotEmpty()
        .isSubsetOf(Files.readAllLines(StackTest.CHECKOUT.resolve("deploy/environment.yml")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "BTest | true",
        "B*#holds | true",
        "BTest,!CTest | true",
        "BTset | false",
        "BTest,CTest | false",
        "BTest#holds+hodls | false",
        "'' | false"
      })
  void aNamedTestRunsWithoutTheLintersAndAMistypedOneFails(String names, boolean exists)
      throws Exception {
    environment.put("TINYHOP_ENV", toolchain().toString());
    write(
        project.resolve("tests/commands.sh"),
        Files.readString(StackTest.CHECKOUT.resolve("tests/commands.sh")));
    write(project.resolve("link-service/src/test/ATest.java"), "");
    write(project.resolve("libs/links/src/test/BTest.java"), "void holds() {}");

    Outcome outcome = run("test", "-Dtest=" + names);

    assertThat(outcome.status() == 0).as("%s", outcome).isEqualTo(exists);
    assertThat(outcome.lines())
        .filteredOn(line -> line.startsWith("mvn "))
        .hasSize(exists ? 1 : 0)
        .allMatch(line -> line.contains("--projects libs/links ") && !line.contains("lint"));
  }

  @Test
  void aFailedInstallSaysWhy() throws Exception {
    write(bin.resolve("micromamba"), "#!/bin/sh\necho No space left; exit 1\n");
    Outcome outcome = run("up");
    assertThat(outcome.status()).isOne();
    assertThat(outcome.lines())
        .endsWith("No space left", "Cannot install the programs of deploy/environment.yml.");
  }

  @Test
  void itBuildsOnlyWhenASourceHasChanged() throws Exception {
    environment.put("TINYHOP_ENV", toolchain().toString());
    assertThat(run("up").lines()).anyMatch(line -> line.startsWith("mvn "));
    writeJars();
    assertThat(run("up").lines()).noneMatch(line -> line.startsWith("mvn "));
    Files.setLastModifiedTime(
        project.resolve("libs/links/src/main/B.java"), FileTime.from(Instant.now().plusSeconds(5)));
    assertThat(run("up").lines()).anyMatch(line -> line.startsWith("mvn "));
  }

  @Test
  void aReleaseNeverBuilds() throws Exception {
    environment.put("TINYHOP_ENV", toolchain().toString());
    write(project.resolve("deploy/runner/target/runner.jar"), "");
    Files.delete(project.resolve("pom.xml"));
    assertThat(run("up").lines())
        .noneMatch(line -> line.startsWith("mvn ") || line.startsWith("npm "))
        .contains("Tinyhop is up at http://localhost:8080");
  }

  @Test
  void aFailedStartIsNotAnnounced() throws Exception {
    environment.put("TINYHOP_ENV", toolchain().toString());
    write(folder.resolve("toolchain/bin/java"), "#!/bin/sh\nexit 1\n");
    Outcome outcome = run("up");
    assertThat(outcome.status()).isOne();
    assertThat(outcome.lines()).noneMatch(line -> line.contains("is up"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"down", "status", "logs"})
  void aStackThatNeverRanNeedsNoToolToSaySo(String command) throws Exception {
    assertThat(run(command).lines()).singleElement().asString().contains("never been started");
  }

  private void writeJars() throws IOException {
    write(project.resolve("deploy/runner/target/runner.jar"), "");
    for (String service : SERVICES) {
      write(project.resolve(service + "/target/quarkus-app/quarkus-run.jar"), "");
    }
  }

  private Path toolchain() throws IOException {
    recorder(folder.resolve("toolchain/bin/java"));
    recorder(folder.resolve("toolchain/bin/mvn"));
    recorder(folder.resolve("toolchain/bin/npm"));
    return folder.resolve("toolchain");
  }

  private static void recorder(Path program) throws IOException {
    write(program, "#!/bin/sh\necho " + program.getFileName() + " \"$@\"\n");
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private Outcome run(String... arguments) throws Exception {
    var builder =
        new ProcessBuilder(project.resolve("tinyhop").toString()).redirectErrorStream(true);
    builder.command().addAll(List.of(arguments));
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process script = builder.start();
    List<String> lines = script.inputReader(UTF_8).readAllLines();
    return new Outcome(script.waitFor(), lines);
  }
}
