package io.tinyhop.link.parts.fields;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.time.Instant;
import java.util.List;

/**
 * The kinds of value that fields take. JSON and the cells of a file each have a reader for each.
 */
public final class ValueType<T> {
  public static final ValueType<String> TEXT = new ValueType<>(new TypeReference<>() {});

  /** Text for which a number cannot stand in: 1.5 would lead to https://1.0.0.5. */
  public static final ValueType<String> URL = new ValueType<>(new TypeReference<>() {});

  /** JSON can put a null among them, which a setter refuses. */
  public static final ValueType<List<String>> TEXTS = new ValueType<>(new TypeReference<>() {});

  public static final ValueType<Boolean> FLAG = new ValueType<>(new TypeReference<>() {});
  public static final ValueType<Long> NUMBER = new ValueType<>(new TypeReference<>() {});
  public static final ValueType<Instant> TIME = new ValueType<>(new TypeReference<>() {});

  /** A structure that its field checks part by part, so that a refusal can name the place. */
  public static final ValueType<JsonNode> TREE = new ValueType<>(new TypeReference<>() {});

  private final JavaType java;

  private ValueType(TypeReference<T> reference) {
    java = TypeFactory.defaultInstance().constructType(reference);
  }

  public JavaType java() {
    return java;
  }
}
