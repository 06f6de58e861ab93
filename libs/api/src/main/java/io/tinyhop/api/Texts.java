package io.tinyhop.api;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import java.io.IOException;

/**
 * Readers for the text fields that differ from the rule, which is to take a number and refuse a
 * boolean.
 */
public final class Texts {
  private Texts() {}

  /** For a URL, where 1.5 would lead to https://1.0.0.5. */
  public static final class OnlyString extends JsonDeserializer<String> {
    @Override
    public String deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      return textIf(parser.hasToken(JsonToken.VALUE_STRING), parser);
    }
  }

  /** For the routes that other shorteners' clients call. */
  public static final class AnyScalar extends JsonDeserializer<String> {
    @Override
    public String deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      return textIf(parser.currentToken().isScalarValue(), parser);
    }
  }

  private static String textIf(boolean acceptable, JsonParser parser) throws IOException {
    if (!acceptable) {
      throw MismatchedInputException.from(parser, String.class, "must be a string");
    }
    return parser.getText();
  }
}
