package io.tinyhop.link.adapters.reports;

import com.mongodb.MongoException;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.Parameters;
import io.tinyhop.domains.pages.VisitorPages;
import io.tinyhop.link.core.ReportDesk;
import io.tinyhop.links.rules.Queries;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import io.tinyhop.web.ClientAddress;
import io.tinyhop.web.Failures;
import io.vertx.core.http.HttpServerRequest;
import jakarta.validation.Valid;
import jakarta.validation.Validator;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

@Path("/api/reports")
@Access(Access.Rule.ANYONE)
@RunOnVirtualThread
class ReportsResource {
  record NewReport(
      @NotBlank @Size(max = 2000) String shortUrl,
      @NotBlank @Size(max = 2000) String reason,
      @Size(max = 300) @Nullable String contact) {}

  private final ReportDesk desk;
  private final Validator validator;

  ReportsResource(ReportDesk desk, Validator validator) {
    this.validator = validator;
    this.desk = desk;
  }

  @POST
  @Consumes(MediaType.APPLICATION_JSON)
  public Response report(@NotNull @Valid NewReport request, HttpServerRequest http) {
    desk.take(
        ClientAddress.of(http),
        request.shortUrl().strip(),
        request.reason().strip(),
        Parameters.given(request.contact()).orElse(null));
    return Response.accepted().build();
  }

  /**
   * From the visitors' page, which has no script, and says how it went in the visitor's language.
   */
  @POST
  @Consumes(MediaType.APPLICATION_FORM_URLENCODED)
  public Response reportByForm(String form, HttpServerRequest http) {
    Map<String, List<String>> fields = Queries.parse(form);
    UnaryOperator<String> field = name -> fields.getOrDefault(name, List.of("")).getFirst();
    var request =
        new NewReport(field.apply("shortUrl"), field.apply("reason"), field.apply("contact"));
    String outcome = "incomplete";
    if (validator.validate(request).isEmpty()) {
      try {
        report(request, http).close();
        outcome = "sent";
      } catch (Problem | MongoException e) {
        outcome =
            Failures.problemOf(e).type() == ProblemType.THROTTLED ? "throttled" : "unavailable";
      }
    }
    return Response.status(303)
        .header("Location", VisitorPages.REPORT_PATH + "?outcome=" + outcome)
        .build();
  }
}
