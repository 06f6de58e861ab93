package io.tinyhop.link.adapters.qr;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.tinyhop.domains.DomainFiles;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.links.Link;
import io.tinyhop.service.problems.Problem;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bson.types.Binary;
import org.jspecify.annotations.Nullable;

/**
 * Many QR codes in a ZIP, each named by its code. Links of several domains get a folder for each.
 */
@Singleton
public class QrArchive {
  private static final int MOST_LINKS = 5000;

  /** Bounds the work of one request. An SVG prints at any size. */
  private static final int LARGEST_PNG = 1024;

  private record Item(String domain, String code, String shortUrl) {}

  private final LinkAddresses addresses;
  private final DomainFiles files;

  QrArchive(LinkAddresses addresses, DomainFiles files) {
    this.addresses = addresses;
    this.files = files;
  }

  public Response of(Stream<Link> links, QrLook look, @Nullable String image) throws IOException {
    boolean asPng = QrLook.isPng("image", image);
    int largest = asPng ? LARGEST_PNG : QrLook.LARGEST;
    List<Item> items =
        links
            .limit(MOST_LINKS + 1L)
            .map(link -> new Item(link.domain(), link.code(), addresses.shortUrl(link)))
            .toList();
    if (items.size() > MOST_LINKS) {
      throw Problem.invalid("format", "takes at most 5,000 links as qr. Choose a tag or a domain");
    }
    Map<String, List<Item>> byDomain = items.stream().collect(Collectors.groupingBy(Item::domain));
    // Whatever can be refused is refused for the longest link, while there is still a status to say
    // so.
    for (List<Item> some : byDomain.values()) {
      Item longest =
          Collections.max(some, Comparator.comparingInt(item -> item.shortUrl().length()));
      look.draw(longest.shortUrl(), look.logoOf(longest.domain(), files), asPng, largest);
    }
    StreamingOutput body =
        out -> {
          var zip = new ZipOutputStream(out);
          Multiset<String> names = HashMultiset.create();
          for (Map.Entry<String, List<Item>> some : byDomain.entrySet()) {
            Binary logo = look.logoOf(some.getKey(), files);
            String folder = byDomain.size() == 1 ? "" : addresses.hostOf(some.getKey()) + "/";
            for (Item item : some.getValue()) {
              String name = folder + item.code().replace('/', '_');
              // Windows and macOS would unpack Ab over ab.
              int before = names.add(name.toLowerCase(Locale.ROOT), 1);
              zip.putNextEntry(
                  new ZipEntry(
                      name
                          + (before == 0 ? "" : " (" + (before + 1) + ")")
                          + (asPng ? ".png" : ".svg")));
              zip.write(look.draw(item.shortUrl(), logo, asPng, largest));
              // A virtual thread that only computes would keep its core from other requests.
              LockSupport.parkNanos(1);
            }
          }
          // Not on a failure, which would pass half an archive off as whole.
          zip.close();
        };
    return Response.ok(body, "application/zip")
        .header("Content-Disposition", "attachment; filename=\"qr-codes.zip\"")
        .build();
  }
}
