package io.tinyhop.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SecurityPolicyTest {
  private static final Pattern TEST = Pattern.compile("\\[(\\w+)]\\((\\S+Test\\.java)\\)");

  @Test
  void eachPromiseNamesATestThatExists() throws IOException {
    String policy = Files.readString(Checkout.root().resolve("SECURITY.md"));
    String section =
        policy.substring(
            policy.indexOf("## What Tinyhop promises"), policy.indexOf("## What it leaves"));
    List<String> promises = List.of(section.split("\n- "));
    assertThat(promises).hasSizeGreaterThan(1);
    for (String promise : promises.subList(1, promises.size())) {
      List<MatchResult> tests = TEST.matcher(promise).results().toList();
      assertThat(tests).as(promise).isNotEmpty();
      for (MatchResult test : tests) {
        assertThat(Checkout.root().resolve(test.group(2)))
            .content()
            .contains("void " + test.group(1) + "(");
      }
    }
  }
}
