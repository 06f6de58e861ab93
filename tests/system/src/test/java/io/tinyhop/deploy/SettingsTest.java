package io.tinyhop.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A misspelt variable is silently ignored at run time, so names are checked here. */
class SettingsTest {
  private static final Pattern TABLE_ROW = Pattern.compile("(?m)^\\| `(TINYHOP_\\w+)` \\|");

  static Stream<Container> services() throws IOException {
    return containers().filter(container -> SettingNames.SERVICES.contains(container.name()));
  }

  static Stream<Container> gateways() throws IOException {
    return containers().filter(container -> container.name().equals("gateway"));
  }

  private static Stream<Container> containers() throws IOException {
    return Stream.concat(Container.in("compose.yml").stream(), Container.in("stack.yml").stream());
  }

  @ParameterizedTest
  @MethodSource("services")
  void aServiceIsPassedOnlySettingsThatItReads(Container service) throws IOException {
    assertThat(passedTo(service)).isSubsetOf(SettingNames.readByService(service.name()));
  }

  @ParameterizedTest
  @MethodSource("services")
  void aServiceIsToldWhereEachOfItsStoresIs(Container service) throws IOException {
    var stores = SettingNames.readByService(service.name());
    stores.removeIf(name -> !name.endsWith("_URL"));

    assertThat(passedTo(service)).containsAll(stores);
  }

  @Test
  void composePassesOnEverySettingButThoseThatDescribeItsOwnContainers() throws IOException {
    for (Container container : Container.in("compose.yml")) {
      String name = container.name();
      if (name.equals("gateway") || SettingNames.SERVICES.contains(name)) {
        Set<String> read =
            name.equals("gateway")
                ? SettingNames.expandedIn("gateway/start")
                : SettingNames.readByService(name);
        read.removeAll(container.environment().keySet());
        assertThat(read)
            .as(name)
            .allMatch(
                setting ->
                    setting.matches(
                        "TINYHOP_(HTTP_.*|MANAGEMENT_PORT|WORKER_SLOT|REDIS_.*_(MODE|MASTER)|GATEWAY_(DIR|RESOLVER|.*LISTEN|SECRET_FILE))"));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("gateways")
  void theGatewayIsPassedOnlySettingsThatItReads(Container gateway) throws IOException {
    assertThat(gateway.environment().keySet())
        .isNotEmpty()
        .isSubsetOf(SettingNames.expandedIn("gateway/start"));
  }

  @ParameterizedTest
  @FieldSource("io.tinyhop.deploy.SettingNames#SERVICES")
  void theServiceImageSetsOnlySettingsThatAreRead(String service) throws IOException {
    assertThat(Image.named("service").settings())
        .isNotEmpty()
        .isSubsetOf(SettingNames.readByService(service));
  }

  @Test
  void theGatewayImageSetsOnlySettingsThatAreRead() throws IOException {
    assertThat(Image.named("gateway").settings())
        .isNotEmpty()
        .isSubsetOf(SettingNames.expandedIn("gateway/start"));
  }

  @Test
  void theManualListsExactlyTheSettingsThatExist() throws IOException {
    var settings = new TreeSet<>(SettingNames.namedByRunner());
    for (String service : SettingNames.SERVICES) {
      settings.addAll(SettingNames.readByService(service));
    }
    for (String file :
        List.of("tinyhop", "gateway/start", "deploy/compose.yml", "deploy/stack.yml")) {
      settings.addAll(SettingNames.expandedIn(file));
    }
    String manual = Files.readString(Checkout.root().resolve("docs/settings.md"));

    assertThat(withoutFile(SettingNames.matches(TABLE_ROW, manual)))
        .containsExactlyInAnyOrderElementsOf(withoutFile(settings));
  }

  private static List<String> passedTo(Container service) throws IOException {
    return withoutFile(service.environment().keySet());
  }

  /** A file can stand in for any setting. */
  private static List<String> withoutFile(Set<String> names) {
    return names.stream().map(name -> name.replaceFirst("_FILE$", "")).distinct().toList();
  }
}
