package io.tinyhop.auth.sso;

import static org.assertj.core.api.Assertions.assertThat;

import io.tinyhop.auth.accounts.AccountFields;
import io.tinyhop.identity.Account;
import io.vertx.core.json.JsonObject;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PersonTest {
  private static JsonObject claims() {
    return JsonObject.of("iss", "https://id.example", "sub", "1");
  }

  @Property(tries = 300, seed = "1")
  void whateverTheProviderCallsThemIsAUsableNameAndUsername(
      @ForAll String username, @ForAll String name) {
    Person person =
        Person.of(claims().put("preferred_username", username).put("name", name), "groups");

    assertThat(person.username()).matches(AccountFields.USERNAME);
    assertThat(person.name()).matches(AccountFields.NAME);
  }

  @Test
  void theSameSubjectOfAnotherProviderIsSomeoneElse() {
    String identity = Person.of(claims(), "groups").identity();

    assertThat(Person.of(claims().put("email", "new@example.org"), "groups").identity())
        .isEqualTo(identity);
    assertThat(Person.of(claims().put("iss", "https://other.example"), "groups").identity())
        .isNotEqualTo(identity);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
groups | {"groups": ["staff"]}
groups | {"groups": "staff"}
realm.roles | {"realm": {"roles": ["staff"]}}
https://id.example/groups | {"https://id.example/groups": ["staff"]}
""")
  void groupsAreFoundWhereProvidersPutThem(String claim, String json) {
    assertThat(Person.of(claims().mergeIn(new JsonObject(json)), claim).groups())
        .containsExactly("staff");
  }

  @Test
  void anAddressIsConfirmedOnlyIfTheProviderSaysSo() {
    JsonObject withAddress = claims().put("email", "ada@example.org");

    assertThat(Person.of(withAddress, "groups").email())
        .contains(Account.Email.of("ada@example.org", false));
    assertThat(Person.of(withAddress.put("email_verified", true), "groups").email())
        .contains(Account.Email.of("ada@example.org", true));
  }
}
