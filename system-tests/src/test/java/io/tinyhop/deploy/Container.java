package io.tinyhop.deploy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.yaml.snakeyaml.Yaml;

/** One entry under {@code services} in the Compose file or the stack. */
record Container(String file, String name, JsonNode definition) {
  static List<Container> in(String file) throws IOException {
    Object document = new Yaml().load(Files.readString(inDeployFolder(file)));
    return new ObjectMapper()
        .valueToTree(document)
        .required("services")
        .propertyStream()
        .map(entry -> new Container(file, entry.getKey(), entry.getValue()))
        .toList();
  }

  static Path inDeployFolder(String file) {
    return Checkout.root().resolve("deploy").resolve(file);
  }

  /** The variables it is given, those of its env files included. */
  Map<String, String> environment() throws IOException {
    var variables = new TreeMap<String, String>();
    for (JsonNode envFile : definition.path("env_file")) {
      var lines = new Properties();
      try (var reader = Files.newBufferedReader(inDeployFolder(envFile.asText()))) {
        lines.load(reader);
      }
      lines.stringPropertyNames().forEach(key -> variables.put(key, lines.getProperty(key)));
    }
    definition.path("environment").forEachEntry((key, value) -> variables.put(key, value.asText()));
    return variables;
  }

  @Override
  public String toString() {
    return name + " in " + file;
  }
}
