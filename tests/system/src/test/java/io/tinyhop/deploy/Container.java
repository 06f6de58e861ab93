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
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** One entry under {@code services} in the Compose file or the stack. */
record Container(String file, String name, JsonNode definition) {
  /** The containers of a file, with any overlays merged into it. */
  static List<Container> in(String... files) throws IOException {
    String file = String.join(" + ", files);
    return document(files)
        .required("services")
        .propertyStream()
        .map(entry -> new Container(file, entry.getKey(), entry.getValue()))
        .toList();
  }

  static JsonNode document(String... files) throws IOException {
    var json = new ObjectMapper();
    var options = new LoaderOptions();
    options.setMaxAliasesForCollections(200);
    JsonNode merged = json.createObjectNode();
    for (String file : files) {
      Object document = new Yaml(options).load(Files.readString(inDeployFolder(file)));
      JsonNode overlay = json.valueToTree(document);
      json.readerForUpdating(merged).readValue(overlay);
    }
    return merged;
  }

  String text(String pointer) {
    return definition.at(pointer).asText();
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
