package io.tinyhop.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import io.tinyhop.client.Account;
import io.tinyhop.client.Client;
import io.tinyhop.runner.Stack;
import io.tinyhop.stacks.SharedStack;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.imageio.ImageIO;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.AccountsApi;
import org.openapitools.client.api.ImportAndExportApi;
import org.openapitools.client.api.LinksApi;
import org.openapitools.client.api.StatisticsApi;
import org.openapitools.client.api.TinyUrlApi;
import org.openapitools.client.model.BulkItem;
import org.openapitools.client.model.FieldError;
import org.openapitools.client.model.ImportProblem;
import org.openapitools.client.model.Key;
import org.openapitools.client.model.KeyRequest;
import org.openapitools.client.model.KeyScope;
import org.openapitools.client.model.Link;
import org.openapitools.client.model.LinkEdit;
import org.openapitools.client.model.LinkPage;
import org.openapitools.client.model.LinkRequest;
import org.openapitools.client.model.ModelImport;
import org.openapitools.client.model.Problem;
import org.openapitools.client.model.Share;
import org.openapitools.client.model.SignIn;
import org.openapitools.client.model.Statistics;
import org.openapitools.client.model.TinyUrlRequest;
import org.openapitools.client.model.TopLink;

/** Does each main job with the client that openapi-generator makes from the document. */
@ExtendWith(SharedStack.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GeneratedClientTest {
  private Client anyone;
  private ApiClient api;
  private LinksApi links;

  @BeforeAll
  void signIn(Stack stack) throws ApiException {
    anyone = new Client(stack.address());
    api = new ApiClient();
    api.updateBaseUri(stack.address().toString());
    Account account = anyone.newAccount();
    String token =
        new AccountsApi(api)
            .signIn(new SignIn().username(account.username()).password(account.password()))
            .getToken();
    api.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
    links = new LinksApi(api);
  }

  @Test
  void aNewLinkHasTheUsualTermsAndCanBeDeleted() throws ApiException {
    LinkRequest request = newRequest();

    Link link = links.createLink(request, null);

    assertThat(anyone.visit(link.getCode()).location()).isEqualTo(request.getUrl());
    assertThat(link.getPrivate()).isFalse();
    assertThat(link.getForwardQuery()).isTrue();
    assertRefused(412, () -> links.deleteLink(link.getCode(), "\"7\"", null, null));
    links.deleteLink(link.getCode(), "\"" + link.getVersion() + "\"", null, null);
    assertRefused(404, () -> links.getLink(link.getCode(), null, null));
  }

  @Test
  void aNewTitleChangesNothingElse() throws ApiException {
    String viewer = anyone.newAccount().username();
    Link before =
        links.createLink(
            newRequest()
                ._private(true)
                .viewers(List.of(viewer))
                .tags(List.of("board"))
                .maxClicks(5_000_000L)
                .redirectStatus(307)
                .forwardQuery(false),
            null);

    Link after =
        links.editLink(before.getCode(), new LinkEdit().title("Minutes"), null, null, null);

    assertThat(after.getTitle()).isEqualTo("Minutes");
    assertThat(after.getPrivate()).isTrue();
    assertThat(after.getViewers()).containsExactly(viewer);
    assertThat(after.getTags()).containsExactly("board");
    assertThat(after)
        .usingRecursiveComparison()
        .ignoringFields("title", "version")
        .isEqualTo(before);
    anyone.visit(after.getCode()).expect(401);
  }

  @Test
  void nullClearsAField() throws ApiException {
    Link link =
        links.createLink(newRequest().title("Draft").password("open sesame").maxClicks(3L), null);

    Link after = links.editLink(link.getCode(), new LinkEdit().title(null), null, null, null);

    assertThat(after.getTitle()).isNull();
    assertThat(after.getHasPassword()).isTrue();
    assertThat(after.getMaxClicks()).isEqualTo(3);
  }

  @Test
  void pagesFollowOneAnother() throws ApiException {
    List<String> tag = List.of("paged");
    Link oldest = links.createLink(newRequest().tags(tag), null);
    Link middle = links.createLink(newRequest().tags(tag), null);
    Link newest = links.createLink(newRequest().tags(tag), null);

    LinkPage first =
        links.listLinks(
            null, tag, null, null, 2, null, null, null, null, null, null, null, null, null);
    LinkPage last =
        links.listLinks(
            null,
            tag,
            null,
            null,
            2,
            first.getNext(),
            null,
            null,
            null,
            null,
            null,
            null,
            null,
            null);

    assertThat(first.getItems()).containsExactly(newest, middle);
    assertThat(last.getItems()).containsExactly(oldest);
    assertThat(last.getNext()).isNull();
  }

  @Test
  void aBulkProblemIsNotTakenForALink() throws ApiException {
    LinkRequest good = newRequest();

    List<BulkItem> items =
        links.createLinks(List.of(good, new LinkRequest().url("not a url")), null).getItems();

    assertThat(items)
        .map(BulkItem::getActualInstance)
        .hasExactlyElementsOfTypes(Link.class, Problem.class);
    assertThat(items.getFirst().getLink().getUrl()).isEqualTo(good.getUrl());
    assertThat(items.getLast().getProblem().getErrors())
        .map(FieldError::getField)
        .containsExactly("url");
  }

  @Test
  void aFileIsImportedAndComesBackInTheExport() throws Exception {
    var transfers = new ImportAndExportApi(api);
    String code = "menu-" + UUID.randomUUID();
    String file =
        "Short code,Long URL,Title\n%s,https://example.com/,Café\nbad,not a url,\n".formatted(code);

    String id =
        transfers
            .startImport(
                file, null, null, null, null, null, null, null, null, null, null, null, null, null,
                null, null)
            .getId();

    ModelImport report =
        await()
            .atMost(Duration.ofSeconds(30))
            .until(
                () -> transfers.getImport(id, null),
                now -> now.getState() != ModelImport.StateEnum.RUNNING);
    assertThat(report.getImported()).isEqualTo(1);
    assertThat(report.getProblems()).map(ImportProblem::getRow).containsExactly(3L);
    assertThat(
            textOf(
                transfers.exportLinks(
                    "csv", null, null, null, null, null, null, null, null, null, null, null, null)))
        .contains(code + ",https://example.com/,Café,");
    assertThat(
            textOf(
                transfers.exportLinks(
                    "jsonl", null, null, null, null, null, null, null, null, null, null, null,
                    null)))
        .contains("\"code\":\"" + code + "\"");
  }

  @Test
  void aQrCodeArrivesAsItsImage() throws Exception {
    Link link = links.createLink(newRequest(), null);

    byte[] png =
        take(links.getQrCode(link.getCode(), "png", 256, null, null, null, null, null, null, null));

    BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
    var pixels = new RGBLuminanceSource(256, 256, image.getRGB(0, 0, 256, 256, null, 0, 256));
    assertThat(
            new QRCodeReader()
                .decode(
                    new BinaryBitmap(new HybridBinarizer(pixels)),
                    Map.of(DecodeHintType.PURE_BARCODE, true))
                .getText())
        .isEqualTo(link.getShortUrl());
    assertThat(
            textOf(
                links.getQrCode(
                    link.getCode(), null, null, null, null, null, null, null, null, null)))
        .contains("<svg");
  }

  @Test
  void statisticsShowAVisit() throws ApiException {
    var statistics = new StatisticsApi(api);
    Link link = links.createLink(newRequest(), null);

    anyone
        .withUserAgent("Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0")
        .visit(link.getCode())
        .expect(302);

    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(
            () ->
                assertThat(
                        statistics
                            .getStatistics(
                                null, null, null, null, null, null, null, null, null, null)
                            .getTopLinks())
                    .map(TopLink::getCode)
                    .contains(link.getCode()));
    Statistics ofLink =
        statistics.getLinkStatistics(
            link.getCode(), null, null, null, null, null, null, null, null, null);
    assertThat(ofLink.getClicks()).isEqualTo(1);
    assertThat(ofLink.getBrowsers()).containsExactly(new Share().name("Firefox").clicks(1L));
  }

  @Test
  void eitherWordForPrivacyIsEnoughOnTheTinyUrlRoute() throws ApiException {
    for (TinyUrlRequest request :
        List.of(new TinyUrlRequest()._public(0), new TinyUrlRequest()._private(true))) {
      String code =
          new TinyUrlApi(api).tinyUrlCreate(request.url(newRequest().getUrl()), null).getTinyurl();

      assertThat(links.getLink(code, null, null).getPrivate()).isTrue();
    }
  }

  @Test
  void aKeyIsMadeAndRevoked() throws ApiException {
    var accounts = new AccountsApi(api);
    Key key = accounts.createKey(new KeyRequest().name("Reports").scope(KeyScope.READ), null);
    anyone.withToken(key.getKey()).get("/api/me").expect(200);

    accounts.revokeKey(key.getId(), null);

    assertThat(accounts.listKeys(null, null, null).getItems()).isEmpty();
  }

  private static LinkRequest newRequest() {
    return new LinkRequest().url("https://example.com/" + UUID.randomUUID());
  }

  private static void assertRefused(int status, ThrowingCallable call) {
    assertThatExceptionOfType(ApiException.class)
        .isThrownBy(call)
        .returns(status, ApiException::getCode);
  }

  private static String textOf(File download) throws IOException {
    return new String(take(download), StandardCharsets.UTF_8);
  }

  private static byte[] take(File download) throws IOException {
    byte[] bytes = Files.readAllBytes(download.toPath());
    Files.delete(download.toPath());
    return bytes;
  }
}
