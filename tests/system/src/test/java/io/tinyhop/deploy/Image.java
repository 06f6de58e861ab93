package io.tinyhop.deploy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import java.util.regex.Pattern;

/** One stage of the Dockerfile. */
record Image(String instructions) {
  static Image named(String target) throws IOException {
    return Pattern.compile("(?m)^FROM ")
        .splitAsStream(Files.readString(Container.inDeployFolder("Dockerfile")))
        .filter(stage -> stage.matches("(?s)\\S+ AS " + target + "\n.*"))
        .map(Image::new)
        .findFirst()
        .orElseThrow(() -> new AssertionError("The Dockerfile has no stage named " + target));
  }

  Set<String> settings() {
    return SettingNames.matches(Pattern.compile("(TINYHOP_\\w+)="), instructions);
  }
}
