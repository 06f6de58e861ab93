package io.tinyhop.link.adapters.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.type.LogicalType;
import io.tinyhop.api.JsonProblems;
import io.tinyhop.link.parts.fields.LinkField;
import io.tinyhop.link.parts.fields.LinkFields;
import io.tinyhop.link.parts.fields.LinkRequest;
import io.tinyhop.link.parts.fields.ValueType;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads a link's request from JSON, whose fields are those of {@link LinkFields}. */
public final class LinkJson {
  private final ObjectMapper json;
  private final boolean lenient;
  private final Map<ValueType<?>, ObjectReader> readers = new ConcurrentHashMap<>();

  private LinkJson(ObjectMapper json, boolean lenient) {
    this.json = json;
    this.lenient = lenient;
  }

  public static LinkJson strict(ObjectMapper json) {
    return new LinkJson(json, false);
  }

  /** Passes over unknown fields, and takes any plain value as text. */
  public static LinkJson lenient(ObjectMapper json) {
    ObjectMapper copy = json.copy();
    copy.coercionConfigFor(LogicalType.Textual)
        .setCoercion(CoercionInputShape.Boolean, CoercionAction.TryConvert);
    return new LinkJson(copy, true);
  }

  public LinkRequest readCreate(JsonParser body) {
    return read(body, Set.of());
  }

  public LinkRequest readEdit(JsonParser body) {
    return read(body, Set.of("code", "domain", "reuse", "codeLength"));
  }

  private LinkRequest read(JsonParser body, Set<String> fixed) {
    try (body) {
      if (body.nextToken() != JsonToken.START_OBJECT) {
        throw ProblemType.BAD_REQUEST.because("A request must be a JSON object.");
      }
      LinkRequest request = new LinkRequest();
      for (String name; (name = body.nextFieldName()) != null; ) {
        body.nextToken();
        if (fixed.contains(name)) {
          throw Problem.invalid(
              name,
              name.equals("code")
                  ? "cannot be set; send alias to rename the link"
                  : "cannot change; make a new link instead");
        }
        readField(name, body, request);
      }
      return request;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readField(String name, JsonParser value, LinkRequest request) throws IOException {
    Optional<LinkField<?>> field = LinkFields.named(name);
    if (field.isPresent()) {
      set(request, field.get(), value);
    } else if (name.equals("alias")) {
      request.withAlias(valueOf(name, ValueType.TEXT, value));
    } else if (name.equals("domain")) {
      request.onDomain(valueOf(name, ValueType.URL, value));
    } else if (name.equals("codeLength")) {
      request.withCodeLength(valueOf(name, ValueType.NUMBER, value));
    } else if (name.equals("reuse")) {
      request.reusing(!Boolean.FALSE.equals(valueOf(name, ValueType.FLAG, value)));
    } else if (lenient) {
      value.skipChildren();
    } else {
      throw Problem.invalid(name, "is not a field of this request");
    }
  }

  private <T> void set(LinkRequest request, LinkField<T> field, JsonParser value)
      throws IOException {
    request.set(field, valueOf(field.name(), field.type(), value));
  }

  private <T> @Nullable T valueOf(String name, ValueType<T> type, JsonParser value)
      throws IOException {
    if (!lenient && type.equals(ValueType.URL) && value.currentToken().isNumeric()) {
      throw JsonProblems.wrongType(name, String.class);
    }
    try {
      return readers
          .computeIfAbsent(
              type,
              _ ->
                  json.readerFor(type.java())
                      .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS))
          .readValue(value);
    } catch (MismatchedInputException e) {
      throw JsonProblems.wrongType(name, e.getTargetType());
    } catch (JsonProcessingException outOfRange) {
      throw JsonProblems.wrongType(name, type.java().getRawClass());
    }
  }
}
