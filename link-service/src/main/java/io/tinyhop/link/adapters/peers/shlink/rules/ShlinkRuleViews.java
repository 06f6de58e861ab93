package io.tinyhop.link.adapters.peers.shlink.rules;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.rules.Rule;
import io.tinyhop.links.rules.When;
import io.tinyhop.service.problems.ProblemType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tinyhop's rules as Shlink's. A condition there has one value, so a list becomes a rule for each.
 */
public final class ShlinkRuleViews {

  private static final int MOST_RULES = 1000;
  private static final int MOST_CONDITIONS = 10_000;

  private record Condition(String type, @Nullable String key, @Nullable String value) {}

  private ShlinkRuleViews() {}

  public static JsonNode of(LinkTerms terms) {
    ObjectNode view = JsonNodeFactory.instance.objectNode().put("defaultLongUrl", terms.url());
    ArrayNode rules = view.putArray("redirectRules");
    double conditionCount = 0;
    for (Rule rule : requireNonNullElse(terms.rules(), List.<Rule>of())) {
      List<List<Condition>> choices = choicesOf(rule.when());
      double combinations = choices.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
      conditionCount += combinations * choices.size();
      if (rules.size() + combinations > MOST_RULES || conditionCount > MOST_CONDITIONS) {
        throw ProblemType.CONFLICT.because(
            "This link's rules are too many in Shlink's form. Use Tinyhop's console.");
      }
      for (List<Condition> conditions : Lists.cartesianProduct(choices)) {
        ObjectNode shown = rules.addObject().put("longUrl", rule.target().url());
        ArrayNode all = shown.put("priority", rules.size()).putArray("conditions");
        conditions.forEach(
            condition ->
                all.addObject()
                    .put("type", condition.type())
                    .put("matchKey", condition.key())
                    .put("matchValue", condition.value()));
      }
    }
    return view;
  }

  /** One of each list must hold. */
  private static List<List<Condition>> choicesOf(When when) {
    List<List<Condition>> choices = new ArrayList<>();
    List<String> devices = when.devices();
    add(
        choices,
        "device",
        when.systems(),
        system ->
            system.equals("other") ? ShlinkRules.OTHER_SYSTEM : system.toLowerCase(Locale.ROOT));
    add(
        choices,
        "device",
        devices != null && Set.copyOf(devices).equals(Set.copyOf(ShlinkRules.MOBILE))
            ? List.of("mobile")
            : devices,
        String::valueOf);
    add(
        choices,
        "browser",
        when.browsers(),
        browser -> browser.toLowerCase(Locale.ROOT).replace(' ', '_'));
    add(choices, "geolocation-country-code", when.countries(), String::valueOf);
    add(choices, "language", when.languages(), String::valueOf);
    add(choices, "ip-address", when.networks(), String::valueOf);
    for (When.Parameter parameter : requireNonNullElse(when.query(), List.<When.Parameter>of())) {
      String value = parameter.value();
      choices.add(
          List.of(
              value == null
                  ? new Condition("any-value-query-param", parameter.name(), null)
                  : value.isEmpty()
                      ? new Condition("valueless-query-param", parameter.name(), null)
                      : new Condition("query-param", parameter.name(), value)));
    }
    add(
        choices,
        "after-date",
        when.from() == null ? null : List.of(when.from().toString()),
        String::valueOf);
    add(
        choices,
        "before-date",
        when.until() == null ? null : List.of(when.until().toString()),
        String::valueOf);
    return choices;
  }

  private static void add(
      List<List<Condition>> choices,
      String type,
      @Nullable List<String> values,
      UnaryOperator<String> spelling) {
    if (values != null) {
      choices.add(
          values.stream().map(value -> new Condition(type, null, spelling.apply(value))).toList());
    }
  }
}
