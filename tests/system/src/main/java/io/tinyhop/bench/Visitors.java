package io.tinyhop.bench;

import io.tinyhop.client.CountryFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Who makes the visits. Visit n has the nth headers and the nth address, each list taken round and
 * round. Their lengths are primes, so no pair comes twice.
 *
 * @param headers each an agent and a referrer, as lines of a request
 */
record Visitors(List<String> headers, List<String> addresses) {
  private static final int KINDS = 65_521;
  private static final int ADDRESSES = 262_139;
  private static final int REFERRERS = 500;
  private static final int COUNTRY_RANGE_BITS = 18;

  static Visitors draw() throws IOException {
    List<String> agents = UserAgents.load().headers();
    var random = new SplittableRandom(2);
    return new Visitors(
        Stream.generate(
                () ->
                    "User-Agent: %s\r\nReferer: https://site-%d.example/\r\n"
                        .formatted(
                            agents.get(random.nextInt(agents.size())), random.nextInt(REFERRERS)))
            .limit(KINDS)
            .toList(),
        Stream.generate(
                () ->
                    random.nextInt(1, 127)
                        + "."
                        + random.nextInt(256)
                        + "."
                        + random.nextInt(256)
                        + "."
                        + random.nextInt(1, 255))
            .limit(ADDRESSES)
            .toList());
  }

  /** Gives every address one of all the countries, the nth of them with a chance of about 1/n. */
  static Path writeCountries(Path file) throws IOException {
    String[] codes = Locale.getISOCountries();
    var random = new SplittableRandom(3);
    return Files.write(
        file,
        CountryFile.of(
            COUNTRY_RANGE_BITS,
            _ -> codes[(int) Math.pow(codes.length + 1, random.nextDouble()) - 1]));
  }

  /** The end of a request. The gateway believes the address, as if a proxy had sent it. */
  String linesOf(long visit) {
    return headers.get((int) (visit % KINDS))
        + "X-Forwarded-For: "
        + addresses.get((int) (visit % ADDRESSES))
        + "\r\n\r\n";
  }
}
