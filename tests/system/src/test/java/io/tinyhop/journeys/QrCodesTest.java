package io.tinyhop.journeys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.ReaderException;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import io.tinyhop.client.Account;
import io.tinyhop.client.Link;
import io.tinyhop.client.Reply;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class QrCodesTest extends Journey {
  private static String decoded(int size, int[] pixels) throws ReaderException {
    var image = new BinaryBitmap(new HybridBinarizer(new RGBLuminanceSource(size, size, pixels)));
    return new QRCodeReader().decode(image, Map.of(DecodeHintType.PURE_BARCODE, true)).getText();
  }

  @ParameterizedTest
  @ValueSource(ints = {64, 301, 1024})
  void aPngHasTheSizeAskedForAndReadsAsTheShortUrl(int size) throws Exception {
    Account account = anyone.newAccount();
    Link link = account.client().create(newUrl());

    var reply =
        request()
            .header("Authorization", account.token())
            .get("/api/links/" + link.code() + "/qr?format=png&size=" + size);

    assertThat(reply.contentType()).isEqualTo("image/png");
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(reply.asByteArray()));
    assertThat(List.of(image.getWidth(), image.getHeight())).containsOnly(size);
    assertThat(decoded(size, image.getRGB(0, 0, size, size, null, 0, size)))
        .isEqualTo(link.shortUrl());
  }

  @Test
  void anSvgReadsAsTheShortUrl() throws Exception {
    Link link = owner.create(newUrl());

    Reply reply = owner.get("/api/links/" + link.code() + "/qr").expect(200);

    assertThat(reply.header("Content-Type")).startsWith("image/svg+xml");
    Element svg =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(reply.body().getBytes(UTF_8)))
            .getDocumentElement();
    int scale = 4;
    int size =
        scale
            * Integer.parseInt(
                svg.getAttribute("viewBox").replace("0 0 ", "").replaceAll(" .*", ""));
    int[] pixels = new int[size * size];
    Arrays.fill(pixels, 0xffffff);
    Matcher square =
        Pattern.compile("M(\\d+) (\\d+)h1v1h-1z")
            .matcher(((Element) svg.getElementsByTagName("path").item(0)).getAttribute("d"));
    while (square.find()) {
      int corner =
          scale * (Integer.parseInt(square.group(2)) * size + Integer.parseInt(square.group(1)));
      for (int row = 0; row < scale; row++) {
        Arrays.fill(pixels, corner + row * size, corner + row * size + scale, 0);
      }
    }
    assertThat(decoded(size, pixels)).isEqualTo(link.shortUrl());
  }

  @Test
  void onlyTheOwnerGetsOneAndABadParameterIsNamed() {
    String path = "/api/links/" + owner.create(newUrl()).code() + "/qr";

    assertProblem(stranger.get(path), 404, "not-found");
    assertInvalid(owner.get(path + "?format=gif"), "format");
    assertInvalid(owner.get(path + "?size=100000"), "size");
  }

  private BufferedImage png(Account account, Link link, String query) throws IOException {
    return ImageIO.read(
        new ByteArrayInputStream(
            request()
                .header("Authorization", account.token())
                .get(
                    "/api/links/"
                        + link.code()
                        + "/qr?format=png&size=600&domain="
                        + URI.create(link.shortUrl()).getHost()
                        + "&"
                        + query)
                .then()
                .statusCode(200)
                .extract()
                .asByteArray()));
  }

  /** As a camera would, which has to find the code first. */
  private static String scanned(BufferedImage image) throws ReaderException {
    var source = new RGBLuminanceSource(600, 600, image.getRGB(0, 0, 600, 600, null, 0, 600));
    return new QRCodeReader()
        .decode(
            new BinaryBitmap(new HybridBinarizer(source)), Map.of(DecodeHintType.TRY_HARDER, true))
        .getText();
  }

  @Test
  void everyStyleScans() throws Exception {
    Account account = anyone.newAccount();
    String host = "qr" + account.id() + ".example";
    admin().put("/api/admin/domains/" + host, Map.of()).expect(200);
    Link link = account.client().create(Map.of("url", newUrl(), "domain", host));
    String path = "/api/links/" + link.code() + "/qr?domain=" + host;
    assertInvalid(account.client().get(path + "&logo=true"), "logo");
    var red = new BufferedImage(300, 200, BufferedImage.TYPE_INT_RGB);
    IntStream.range(0, 300 * 200).forEach(n -> red.setRGB(n % 300, n / 300, 0xff0000));
    var file = new ByteArrayOutputStream();
    ImageIO.write(red, "png", file);
    admin()
        .send(
            "PUT",
            "/api/admin/domains/" + host + "/files/logo",
            BodyPublishers.ofByteArray(file.toByteArray()))
        .expect(204);

    for (String style :
        List.of(
            "level=L",
            "level=Q",
            "level=H",
            "margin=1",
            "margin=16",
            "color=123456&background=fff8dc",
            "logo=true",
            "logo=true&level=Q&color=004400")) {
      assertThat(scanned(png(account, link, style))).as(style).isEqualTo(link.shortUrl());
    }
    assertThat(png(account, link, "logo=true").getRGB(300, 300)).isEqualTo(0xffff0000);
    assertThat(png(account, link, "background=fff8dc").getRGB(0, 0)).isEqualTo(0xfffff8dc);
    assertThat(account.client().get(path + "&logo=true&color=123456").expect(200).body())
        .contains("fill=\"#123456\"", "href=\"data:image/png;base64,");
    Map.of(
            "color=cccccc",
            "color",
            "color=ffffff&background=000000",
            "color",
            "background=red",
            "background",
            "margin=17",
            "margin",
            "level=X",
            "level",
            "logo=true&level=L",
            "level")
        .forEach((style, field) -> assertInvalid(account.client().get(path + "&" + style), field));
  }

  @Test
  void aNarrowMarginIsAsWideAsWasAskedFor() throws Exception {
    Account account = anyone.newAccount();
    Link link = account.client().create(newUrl());
    for (int margin = 0; margin < 4; margin++) {
      for (int size : List.of(100, 255, 512, 600, 1000)) {
        BufferedImage image =
            ImageIO.read(
                new ByteArrayInputStream(
                    request()
                        .header("Authorization", account.token())
                        .get(
                            "/api/links/"
                                + link.code()
                                + "/qr?format=png&size="
                                + size
                                + "&margin="
                                + margin)
                        .asByteArray()));
        assertThat(List.of(image.getWidth(), image.getHeight())).containsOnly(size);
        int[] dark =
            IntStream.range(0, size * size)
                .filter(n -> image.getRGB(n % size, n / size) == 0xff000000)
                .toArray();
        var across = IntStream.of(dark).map(n -> n % size).summaryStatistics();
        var down = IntStream.of(dark).map(n -> n / size).summaryStatistics();
        // This short URL takes 29 modules.
        double asked = (double) size * margin / (29 + 2 * margin);
        assertThat(
                List.of(
                    across.getMin(),
                    down.getMin(),
                    size - 1 - across.getMax(),
                    size - 1 - down.getMax()))
            .as("%s modules of %s pixels", margin, size)
            .allMatch(border -> Math.abs(border - asked) < 1);

        var page = new BufferedImage(600, 600, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = page.createGraphics();
        pen.fillRect(0, 0, 600, 600);
        pen.drawImage(image, 50, 50, 500, 500, null);
        assertThat(scanned(page)).isEqualTo(link.shortUrl());
      }
    }
  }
}
