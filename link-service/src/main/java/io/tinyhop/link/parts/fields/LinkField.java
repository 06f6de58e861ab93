package io.tinyhop.link.parts.fields;

import io.tinyhop.links.LinkLabels;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.links.Restriction;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * One field of a link. {@link LinkFields} declares them all.
 *
 * @param <T> its value in a request
 */
public final class LinkField<T> {
  /** Checks a value and puts it in. Null asks for the field's default. */
  interface Setter<P, T> {
    P set(P part, @Nullable T asked, FieldRules rules);
  }

  /** What a reply has for a stored value, given the usernames of the accounts that it names. */
  interface Shower {
    @Nullable Object show(Choices link, Map<ObjectId, String> usernames);
  }

  private final String name;
  private final ValueType<T> type;
  private final Setter<Choices, T> setter;
  private String shownName;
  private Shower shower;
  private Function<Choices, @Nullable Object> hidden = _ -> null;
  private boolean repeatable;
  private @Nullable Restriction restriction;

  private LinkField(String name, ValueType<T> type, Shower shower, Setter<Choices, T> setter) {
    this.name = name;
    this.shownName = name;
    this.type = type;
    this.shower = shower;
    this.setter = setter;
  }

  /** A field that a redirect needs, and that the caches therefore hold. */
  static <T> LinkField<T> term(
      String name,
      ValueType<T> type,
      Function<LinkTerms, @Nullable Object> getter,
      Setter<LinkTerms, T> setter) {
    return new LinkField<>(
        name,
        type,
        (link, _) -> getter.apply(link.terms()),
        (link, asked, rules) -> new Choices(setter.set(link.terms(), asked, rules), link.labels()));
  }

  /** A field that no visitor sees. */
  static <T> LinkField<T> label(
      String name,
      ValueType<T> type,
      Function<LinkLabels, @Nullable Object> getter,
      Setter<LinkLabels, T> setter) {
    return new LinkField<>(
        name,
        type,
        (link, _) -> getter.apply(link.labels()),
        (link, asked, rules) -> new Choices(link.terms(), setter.set(link.labels(), asked, rules)));
  }

  /**
   * A request with this field can still be repeated. Any other field makes a new link each time.
   */
  LinkField<T> repeatable() {
    repeatable = true;
    return this;
  }

  /** For a field that keeps the link's destinations from somebody. */
  LinkField<T> imposing(Restriction imposed) {
    restriction = imposed;
    return this;
  }

  Optional<Restriction> restriction() {
    return Optional.ofNullable(restriction);
  }

  LinkField<T> shownBy(Shower other) {
    shower = other;
    return this;
  }

  /** Replies and history only say whether it is set, under another name. */
  LinkField<T> secret(String flagName) {
    Shower stored = shower;
    hidden = link -> stored.show(link, Map.of());
    shownName = flagName;
    return shownBy((link, usernames) -> stored.show(link, usernames) != null);
  }

  /** In requests and in history. */
  public String name() {
    return name;
  }

  /** In replies and in exports. */
  public String shownName() {
    return shownName;
  }

  public ValueType<T> type() {
    return type;
  }

  public @Nullable Object show(Choices link, Map<ObjectId, String> usernames) {
    return shower.show(link, usernames);
  }

  public boolean differs(Choices one, Choices other, Map<ObjectId, String> usernames) {
    return !Objects.equals(show(one, usernames), show(other, usernames))
        || !Objects.equals(hidden.apply(one), hidden.apply(other));
  }

  boolean isRepeatable() {
    return repeatable;
  }

  Choices set(Choices link, LinkRequest request, FieldRules rules) {
    return setter.set(link, request.get(this), rules);
  }

  @Override
  public String toString() {
    return name;
  }
}
