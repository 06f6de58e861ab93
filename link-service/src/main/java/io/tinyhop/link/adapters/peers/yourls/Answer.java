package io.tinyhop.link.adapters.peers.yourls;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.xml.XmlEscapers;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A reply before it has a format.
 *
 * @param links written before the fields, as they are read: a thousand long ones are too much to
 *     hold
 */
record Answer(int status, ObjectNode fields, String simple, Iterator<ObjectNode> links) {
  private interface Text {
    void writeTo(Writer out) throws IOException;
  }

  private static final Pattern CALLBACK =
      Pattern.compile("[A-Za-z_$][\\w$]{0,99}(\\.[A-Za-z_$][\\w$]{0,99}){0,4}");
  private static final Pattern NOT_XML =
      Pattern.compile("[[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]&&[^\\t\\n\\r]]");

  Answer(int status, ObjectNode fields, String simple) {
    this(status, fields, simple, Collections.emptyIterator());
  }

  static Answer success(ObjectNode fields, String simple) {
    fields.putIfAbsent("message", fields.textNode("success"));
    return new Answer(200, fields.put("statusCode", "200"), simple);
  }

  static Answer failure(int status, ObjectNode fields, String message) {
    return new Answer(
        status,
        fields.put("message", message).put("errorCode", "" + status).put("statusCode", "" + status),
        message);
  }

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static boolean isCallback(String name) {
    return CALLBACK.matcher(name).matches();
  }

  Answer listing(Stream<ObjectNode> listed) {
    Iterator<ObjectNode> each = listed.iterator();
    // Reads the first group while a failure can still be answered with a status.
    var _ = each.hasNext();
    return new Answer(status, fields, simple, each);
  }

  /** XML unless another is named, as in YOURLS. */
  Response.ResponseBuilder in(String format, String callback) {
    Response.ResponseBuilder reply =
        Response.status(status)
            .header("X-Content-Type-Options", "nosniff")
            .header("Access-Control-Allow-Origin", "*");
    return switch (format) {
      case "json" ->
          reply.type("application/json; charset=utf-8").entity(bodyOf("", this::writeJson, ""));
      // A script with another status is never run, so the status is only inside.
      case "jsonp" ->
          reply
              .status(200)
              .type("application/javascript; charset=utf-8")
              .entity(bodyOf(callback + "(", this::writeJson, ")"));
      case "simple" -> reply.type("text/plain; charset=utf-8").entity(simple);
      default ->
          reply
              .type("application/xml; charset=utf-8")
              .entity(
                  bodyOf(
                      "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<root>",
                      this::writeXml,
                      "</root>"));
    };
  }

  /** It leaves the stream open on a failure: closing it would pass half a reply off as whole. */
  private static StreamingOutput bodyOf(String start, Text text, String end) {
    return bytes -> {
      var out = new OutputStreamWriter(bytes, UTF_8);
      out.write(start);
      text.writeTo(out);
      out.append(end).flush();
    };
  }

  private void writeJson(Writer out) throws IOException {
    out.write('{');
    for (int n = 1; links.hasNext(); n++) {
      out.write((n == 1 ? "\"links\":{" : "") + "\"link_" + n + "\":" + links.next());
      out.write(links.hasNext() ? "," : "},");
    }
    out.write(fields.toString().substring(1));
  }

  private void writeXml(Writer out) throws IOException {
    for (int n = 1; links.hasNext(); n++) {
      out.write((n == 1 ? "<links>" : "") + elementOf("link_" + n, links.next()));
      out.write(links.hasNext() ? "" : "</links>");
    }
    for (Map.Entry<String, JsonNode> field : fields.properties()) {
      out.write(elementOf(field.getKey(), field.getValue()));
    }
  }

  private static String elementOf(String name, JsonNode value) {
    String content =
        value.isObject()
            ? value
                .propertyStream()
                .map(field -> elementOf(field.getKey(), field.getValue()))
                .collect(Collectors.joining())
            : XmlEscapers.xmlContentEscaper()
                .escape(NOT_XML.matcher(value.asText("")).replaceAll(""));
    return "<" + name + ">" + content + "</" + name + ">";
  }
}
