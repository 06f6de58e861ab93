package io.tinyhop.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The properties that let the stack lose a node, as far as its files show them. */
class HighAvailabilityTest {
  private static final String EVERY_CONTAINER =
      "io.tinyhop.deploy.DeploymentFilesTest#shardedStack";

  @ParameterizedTest
  @CsvSource({
    "mongodb, 3",
    "mongodb-b, 3",
    "mongodb-config, 3",
    "mongos, 3",
    "rabbitmq, 3",
    "redis-sentinel, 3",
    "redis-cache, 2",
    "redis-limits, 2"
  })
  void noNodeHoldsTwoMembersOfAGroup(String group, int size) throws IOException {
    assertThat(members(group))
        .extracting(member -> member.text("/deploy/placement/constraints/0"))
        .hasSize(size)
        .doesNotHaveDuplicates()
        .allMatch(constraint -> constraint.matches("node.labels.tinyhop.data-[123] == true"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mongodb", "mongodb-b", "mongodb-config", "rabbitmq", "redis-limits"})
  void eachMemberKeepsItsDataInAVolumeOfItsOwn(String group) throws IOException {
    assertThat(members(group))
        .isNotEmpty()
        .allSatisfy(
            member -> assertThat(member.text("/volumes/0")).startsWith(member.name() + ":"));
  }

  @ParameterizedTest
  @CsvSource({
    "mongodb, create-secrets",
    "mongos, create-secrets",
    "redis-sentinel, create-secrets",
    "redis-sentinel, redis/start",
    "rabbitmq, rabbitmq/cluster.conf"
  })
  void whatConnectsToAGroupKnowsAllItsMembers(String group, String file) throws IOException {
    assertThat(SettingNames.matches(Pattern.compile("(" + group + "-\\d)"), read(file)))
        .containsExactlyElementsOf(members(group).stream().map(Container::name).toList());
  }

  @Test
  void theSetUpInitiatesEachSetUnderTheNameThatItsMembersRunWith() throws IOException {
    var setup = named("mongodb-setup").environment();

    assertThat(setup)
        .containsEntry("MONGODB_SETS", replicaSet("mongodb") + " " + replicaSet("mongodb-b"))
        .containsEntry("MONGODB_CONFIG_SET", replicaSet("mongodb-config"))
        .containsEntry("MONGODB_ROUTERS", addresses("mongos"));
    assertThat(named("mongos-1").text("/command/2")).isEqualTo(replicaSet("mongodb-config"));
  }

  @Test
  void theOverlayShardsByTheSharedKeysAndEveryConfigExists() throws IOException {
    assertThat(
            Container.document("stack.yml", "stack.sharded.yml")
                .required("configs")
                .findValuesAsText("file"))
        .contains("mongodb/shard-keys.json")
        .allSatisfy(file -> assertThat(Container.inDeployFolder(file)).exists());
  }

  @Test
  void oneNameReachesEveryBroker() throws IOException {
    assertThat(members("rabbitmq"))
        .extracting(node -> node.text("/networks/backend/aliases/0"))
        .containsOnly("rabbitmq");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auth-service", "link-service", "counter-worker"})
  void replicasAreSpreadOverTheNodes(String name) throws IOException {
    Container service = named(name);

    assertThat(service.definition().at("/deploy/replicas").asInt()).isGreaterThan(1);
    // Swarm spreads replicas by itself unless they are confined, and ignores a preference for
    // node.id.
    assertThat(service.definition().get("deploy").has("placement")).isFalse();
  }

  @Test
  void eachRedirectReplicaHasASpoolVolumeToItself() throws IOException {
    Container redirects = named("redirect-service");

    // A volume is local to its node, and a global service has one replica there.
    assertThat(redirects.text("/deploy/mode")).isEqualTo("global");
    assertThat(redirects.text("/volumes/0"))
        .isEqualTo("spool:" + redirects.environment().get("TINYHOP_SPOOL_DIR"));
  }

  @ParameterizedTest
  @FieldSource("io.tinyhop.deploy.SettingNames#SERVICES")
  void anUpdateStartsOneNewReplicaAtATimeAndNeverBringsTheOldOnesBack(String name)
      throws IOException {
    Container service = named(name);

    assertThat(service.text("/deploy/update_config/parallelism")).isEqualTo("1");
    assertThat(service.text("/deploy/update_config/order")).isEqualTo("start-first");
    assertThat(service.text("/deploy/update_config/failure_action")).isEqualTo("pause");
  }

  @ParameterizedTest
  @MethodSource(EVERY_CONTAINER)
  void everyContainerHasLimits(Container container) {
    assertThat(container.definition().at("/deploy/resources/limits/cpus").asDouble()).isPositive();
    assertThat(megabytes(container.text("/deploy/resources/limits/memory"))).isPositive();
  }

  @ParameterizedTest
  @FieldSource("io.tinyhop.deploy.SettingNames#SERVICES")
  void aMemoryLimitLeavesRoomBesideTheHeap(String name) throws IOException {
    Set<String> heap =
        SettingNames.matches(Pattern.compile("-Xmx(\\w+)"), read("jvm/" + name + ".options"));

    assertThat(megabytes(named(name).text("/deploy/resources/limits/memory")))
        .isGreaterThanOrEqualTo(megabytes(heap.iterator().next()) + 256);
  }

  @Test
  void onlyTheGatewayIsPublishedAndOnlyThoseThatCallOutLeaveTheInternalNetwork()
      throws IOException {
    assertThat(Container.document("stack.yml").at("/networks/backend/internal").asBoolean())
        .isTrue();
    assertThat(DeploymentFilesTest.shardedStack())
        .filteredOn(container -> container.definition().has("ports"))
        .extracting(Container::name)
        .containsExactly("gateway");
    assertThat(DeploymentFilesTest.shardedStack())
        .filteredOn(container -> !isOnBackendOnly(container))
        .extracting(Container::name)
        .containsExactly("gateway", "auth-service", "expiry-job");
  }

  @ParameterizedTest
  @MethodSource(EVERY_CONTAINER)
  void passwordsComeOnlyFromSecrets(Container container) throws IOException {
    assertThat(container.environment().entrySet())
        .noneMatch(
            setting ->
                !setting.getValue().isEmpty()
                    && setting.getKey().matches(".*(PASS|PASSWORD|SECRET|COOKIE|(?<!BASE)_URL)"));
    assertThat(container.definition().path("secrets")).isNotEmpty();
  }

  @Test
  void noSecretIsKeptInTheCheckout() throws IOException {
    assertThat(Container.document("stack.yml", "stack.sharded.yml").required("secrets"))
        .isNotEmpty()
        .allMatch(secret -> secret.path("external").asBoolean());
  }

  @Test
  void theGatewayIsOnEveryNodeAndTrustsNoProxy() throws IOException {
    Container gateway = named("gateway");

    assertThat(gateway.text("/deploy/mode")).isEqualTo("global");
    assertThat(gateway.environment()).containsEntry("TINYHOP_TRUSTED_PROXIES", "");
  }

  private static boolean isOnBackendOnly(Container container) {
    JsonNode networks = container.definition().path("networks");
    return networks.size() == 1
        && (networks.has("backend") || networks.path(0).asText().equals("backend"));
  }

  private static int megabytes(String size) {
    return Integer.parseInt(size.substring(0, size.length() - 1))
        * (size.matches(".*[gG]") ? 1024 : 1);
  }

  private static String replicaSet(String group) throws IOException {
    List<String> command =
        members(group)
            .getFirst()
            .definition()
            .required("command")
            .valueStream()
            .map(JsonNode::asText)
            .toList();
    return command.get(command.lastIndexOf("--replSet") + 1) + "/" + addresses(group);
  }

  private static String addresses(String group) throws IOException {
    return members(group).stream()
        .map(member -> member.name() + ":27017")
        .collect(Collectors.joining(","));
  }

  private static List<Container> members(String group) throws IOException {
    return matching(group + "-\\d");
  }

  private static Container named(String name) throws IOException {
    return matching(name).getFirst();
  }

  private static List<Container> matching(String pattern) throws IOException {
    return DeploymentFilesTest.shardedStack().stream()
        .filter(container -> container.name().matches(pattern))
        .toList();
  }

  private static String read(String file) throws IOException {
    return Files.readString(Container.inDeployFolder(file));
  }
}
