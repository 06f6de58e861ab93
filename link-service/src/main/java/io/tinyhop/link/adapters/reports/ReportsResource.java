package io.tinyhop.link.adapters.reports;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.Parameters;
import io.tinyhop.link.core.ReportDesk;
import io.tinyhop.web.ClientAddress;
import io.vertx.core.http.HttpServerRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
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

  ReportsResource(ReportDesk desk) {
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
}
