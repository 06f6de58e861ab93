package io.tinyhop.link.parts.fields;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.rules.Rule;
import io.tinyhop.links.rules.Share;
import io.tinyhop.links.rules.When;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rules and splits as requests write them. */
final class RuleViews {
  private RuleViews() {}

  static List<Map<String, Object>> rulesOf(LinkTerms terms) {
    return requireNonNullElse(terms.rules(), List.<Rule>of()).stream()
        .<Map<String, Object>>map(
            rule -> ImmutableMap.of("when", viewOf(rule.when()), "url", rule.target().url()))
        .toList();
  }

  static List<Map<String, Object>> splitOf(LinkTerms terms) {
    return requireNonNullElse(terms.split(), List.<Share>of()).stream()
        .<Map<String, Object>>map(
            share -> ImmutableMap.of("url", share.target().url(), "weight", share.weight()))
        .toList();
  }

  private static Map<String, @Nullable Object> viewOf(When when) {
    Map<String, @Nullable Object> view = new LinkedHashMap<>();
    view.put("systems", when.systems());
    view.put("devices", when.devices());
    view.put("browsers", when.browsers());
    view.put("countries", when.countries());
    view.put("languages", when.languages());
    view.put("networks", when.networks());
    if (when.query() != null) {
      Map<String, @Nullable String> query = new LinkedHashMap<>();
      when.query().forEach(parameter -> query.put(parameter.name(), parameter.value()));
      view.put("query", query);
    }
    view.put("from", Objects.toString(when.from(), null));
    view.put("until", Objects.toString(when.until(), null));
    view.values().removeIf(Objects::isNull);
    return view;
  }
}
