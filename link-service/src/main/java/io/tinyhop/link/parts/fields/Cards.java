package io.tinyhop.link.parts.fields;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.tinyhop.links.Card;
import io.tinyhop.links.LinkTerms;
import io.tinyhop.service.problems.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and shows a link's card. */
final class Cards {
  private static final List<String> FIELDS = List.of("title", "description", "image");

  private Cards() {}

  static @Nullable Card read(@Nullable JsonNode card) {
    if (card == null || card.isNull()) {
      return null;
    }
    JsonObjects.requireObject("card", card, FIELDS);
    String title = JsonObjects.text("card", card, "title", 200);
    if (title == null) {
      throw Problem.invalid("card.title", "is needed for a card");
    }
    return new Card(
        title,
        JsonObjects.text("card", card, "description", 500),
        JsonObjects.webAddress("card", card, "image"));
  }

  static @Nullable JsonNode show(LinkTerms terms) {
    Card card = terms.card();
    return card == null
        ? null
        : JsonNodeFactory.instance
            .objectNode()
            .put("title", card.title())
            .put("description", card.description())
            .put("image", card.image());
  }
}
