package io.tinyhop.auth.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tinyhop.service.settings.SecretFiles;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/**
 * Gives the parts of {@code TINYHOP_SMTP_URL} as {@code tinyhop.smtp.*}, for the mailer's settings.
 */
public final class SmtpAddress implements ConfigSource {
  private static final String PREFIX = "tinyhop.smtp.";
  private static final String SETTING = "TINYHOP_SMTP_URL";
  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

  /** Empty for anything but an smtp:// or smtps:// URL. */
  static Map<String, String> partsOf(String text) {
    URI url;
    try {
      url = new URI(text);
    } catch (URISyntaxException e) {
      return Map.of();
    }
    boolean overTls = "smtps".equals(url.getScheme());
    if (url.getHost() == null || !(overTls || "smtp".equals(url.getScheme()))) {
      return Map.of();
    }
    Map<String, String> parts = new HashMap<>();
    parts.put("host", url.getHost());
    parts.put("port", Integer.toString(url.getPort() >= 0 ? url.getPort() : overTls ? 465 : 587));
    parts.put("tls", Boolean.toString(overTls));
    if (url.getRawUserInfo() != null) {
      String[] login = url.getRawUserInfo().split(":", 2);
      parts.put("username", decoded(login[0]));
      parts.put("password", decoded(login.length > 1 ? login[1] : ""));
    }
    boolean passwordLeavesInTheClear =
        parts.containsKey("password") && !overTls && !LOOPBACK.contains(url.getHost());
    parts.put("start-tls", passwordLeavesInTheClear ? "REQUIRED" : "OPTIONAL");
    // Where plain text would do, any certificate is better. A mail server's own is often
    // self-signed.
    parts.put("trust-all", Boolean.toString(!overTls && !passwordLeavesInTheClear));
    return parts;
  }

  private static String decoded(String part) {
    return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
  }

  @Override
  public @Nullable String getValue(String name) {
    if (!name.startsWith(PREFIX)) {
      return null;
    }
    // Both sources escape a dollar sign, which would otherwise refer to another setting.
    String inFile = new SecretFiles().getValue(SETTING);
    String url =
        inFile == null ? System.getenv().getOrDefault(SETTING, "") : inFile.replace("\\$", "$");
    String part = partsOf(url).get(name.substring(PREFIX.length()));
    return part == null ? null : part.replace("$", "\\$");
  }

  /** None, which keeps the password out of every listing, and out of what a build records. */
  @Override
  public Set<String> getPropertyNames() {
    return Set.of();
  }

  @Override
  public String getName() {
    return "SMTP address";
  }
}
