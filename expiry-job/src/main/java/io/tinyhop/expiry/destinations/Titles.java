package io.tinyhop.expiry.destinations;

import io.tinyhop.outbound.Outbound;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.htmlunit.cyberneko.HTMLScanner;
import org.htmlunit.cyberneko.parsers.SAXParser;
import org.htmlunit.cyberneko.xerces.util.StandardEncodingTranslator;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.ext.Locator2;
import org.xml.sax.helpers.DefaultHandler;

/**
 * The title in the start of a page. The parser knows which encoding a browser takes a label for.
 */
final class Titles {
  private static final int LONGEST = 500;
  private static final Pattern CHARSET = Pattern.compile("(?i)charset=[\"']?([\\w.:-]+)");

  /** Each could be an attribute of one tag, which costs the parser a hundred bytes. */
  private static final int MOST_WORDS = 200_000;

  private Titles() {}

  /** One page at a time, since the parser can take many times a page's size. */
  static synchronized Optional<String> of(Outbound.Reply reply) throws IOException {
    if (reply.status() != 200 || !reply.type().toLowerCase(Locale.ROOT).contains("html")) {
      return Optional.empty();
    }
    Optional<String> stated =
        CHARSET
            .matcher(reply.type())
            .results()
            .map(match -> StandardEncodingTranslator.INSTANCE.encodingNameFromLabel(match.group(1)))
            .filter(name -> name != null && Charset.isSupported(name))
            .findFirst();
    ByteArrayInputStream page = firstWordsOf(reply.body().readAllBytes());
    // A page may name its encoding after its title, so that is looked for first.
    String encoding = stated.isPresent() ? stated.get() : read(page, "UTF-8", false).encoding;
    String title =
        read(page, encoding, true)
            .title
            .toString()
            .replaceAll("[\\s\\u00A0]+", " ")
            .replaceAll("[\\p{Cc}\\p{Cs}\\u202A-\\u202E\\u2066-\\u2069]", "")
            .strip();
    if (title.length() > LONGEST) {
      title =
          title
              .substring(
                  0, Character.isHighSurrogate(title.charAt(LONGEST - 1)) ? LONGEST - 1 : LONGEST)
              .strip();
    }
    return Optional.of(title).filter(text -> !text.isEmpty());
  }

  private static ByteArrayInputStream firstWordsOf(byte[] page) {
    int end = 0;
    boolean wasInWord = false;
    for (int words = 0; end < page.length && words < MOST_WORDS; end++) {
      boolean isInWord = page[end] > ' ' && "/\"'".indexOf(page[end]) < 0;
      // A byte beyond ASCII could be a word or a space, so each one counts.
      words += page[end] < 0 || (isInWord && !wasInWord) ? 1 : 0;
      wasInWord = isInWord;
    }
    return new ByteArrayInputStream(page, 0, end);
  }

  private static Reading read(ByteArrayInputStream page, String encoding, boolean isCertain)
      throws IOException {
    var reading = new Reading(encoding);
    var parser = new SAXParser();
    parser.setContentHandler(reading);
    page.reset();
    try {
      parser.setProperty(HTMLScanner.DEFAULT_ENCODING, encoding);
      parser.setFeature(HTMLScanner.IGNORE_SPECIFIED_CHARSET, isCertain);
      parser.parse(new InputSource(page));
    } catch (Enough _) {
      // SAX has no other way to stop.
    } catch (SAXException e) {
      throw new IOException("The page cannot be parsed", e);
    }
    return reading;
  }

  private static final class Enough extends SAXException {
    private static final long serialVersionUID = 1L;
  }

  /** Takes the first title that is not a drawing's. */
  private static final class Reading extends DefaultHandler {
    private static final int MOST_ELEMENTS = 5000;

    final StringBuilder title = new StringBuilder();
    String encoding;
    private @Nullable Locator locator;
    private int elements;
    private int openDrawings;
    private boolean isInTitle;

    Reading(String encoding) {
      this.encoding = encoding;
    }

    @Override
    public void setDocumentLocator(Locator given) {
      locator = given;
    }

    @Override
    public void startElement(String namespace, String name, String tag, Attributes attributes)
        throws Enough {
      if (locator instanceof Locator2 place && place.getEncoding() != null) {
        encoding = place.getEncoding();
      }
      if (++elements > MOST_ELEMENTS || (tag.equalsIgnoreCase("body") && !title.isEmpty())) {
        throw new Enough();
      }
      openDrawings += tag.equalsIgnoreCase("svg") ? 1 : 0;
      isInTitle = tag.equalsIgnoreCase("title") && openDrawings == 0 && title.isEmpty();
    }

    @Override
    public void characters(char[] text, int start, int length) {
      if (isInTitle) {
        title.append(text, start, length);
      }
    }

    @Override
    public void endElement(String namespace, String name, String tag) {
      openDrawings -= tag.equalsIgnoreCase("svg") ? 1 : 0;
      isInTitle = false;
    }
  }
}
