package io.tinyhop.link.adapters.imports.read;

import java.io.Reader;
import java.util.HashSet;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.util.StreamReaderDelegate;
import org.jspecify.annotations.Nullable;

/**
 * Reads XML that a user sent. It follows no DTD and no entity, and bounds the names, of which the
 * parser keeps every one.
 */
final class BoundedXml extends StreamReaderDelegate {
  private static final int MOST_NAME_CHARACTERS = 50_000;

  private final Set<String> names = new HashSet<>();
  private int characters;

  BoundedXml(Reader text) throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    setParent(factory.createXMLStreamReader(text));
  }

  @Override
  public int next() throws XMLStreamException {
    int event = super.next();
    if (event == PROCESSING_INSTRUCTION) {
      count(null, getPITarget());
    } else if (event == START_ELEMENT) {
      count(getPrefix(), getLocalName());
      for (int i = 0; i < getAttributeCount(); i++) {
        count(getAttributePrefix(i), getAttributeLocalName(i));
      }
      for (int i = 0; i < getNamespaceCount(); i++) {
        count(getNamespacePrefix(i), String.valueOf(getNamespaceURI(i)));
      }
    }
    return event;
  }

  /** The parser's own would pass over instructions uncounted. */
  @Override
  public String getElementText() throws XMLStreamException {
    var text = new StringBuilder();
    for (int event = next(); event != END_ELEMENT; event = next()) {
      switch (event) {
        case CHARACTERS, CDATA, SPACE ->
            text.append(getTextCharacters(), getTextStart(), getTextLength());
        case COMMENT, PROCESSING_INSTRUCTION -> {}
        default -> throw new XMLStreamException("Only text belongs here", getLocation());
      }
    }
    return text.toString();
  }

  private void count(@Nullable String prefix, String local) {
    String name = prefix == null || prefix.isEmpty() ? local : prefix + ":" + local;
    if (names.add(name)) {
      characters += name.length();
      if (characters > MOST_NAME_CHARACTERS) {
        throw new UnreadableFileException(
            0,
            "The file's XML has too many different names to be a table of links. Save it as CSV.");
      }
    }
  }
}
