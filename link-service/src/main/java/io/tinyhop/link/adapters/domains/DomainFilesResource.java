package io.tinyhop.link.adapters.domains;

import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.RequestAudit;
import io.tinyhop.audit.Action;
import io.tinyhop.domains.DomainFile;
import io.tinyhop.domains.DomainFiles;
import io.tinyhop.service.problems.Problem;
import io.tinyhop.service.problems.ProblemType;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestPath;

@Path("/api/admin/domains")
@Access(Access.Rule.ADMIN)
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class DomainFilesResource {
  private final DomainSetup setup;
  private final DomainFiles files;
  private final RequestAudit audit;

  DomainFilesResource(DomainSetup setup, DomainFiles files, RequestAudit audit) {
    this.setup = setup;
    this.files = files;
    this.audit = audit;
  }

  @PUT
  @Path("/{host}/files/{name}")
  @Consumes(MediaType.WILDCARD)
  public void put(@RestPath String host, @RestPath String name, InputStream content)
      throws IOException {
    DomainFile file = fileOf(name);
    String domain = setup.existing(host);
    byte[] checked = FileRules.checked(file, content.readNBytes(FileRules.MOST_BYTES + 1));
    audit.recordAhead(
        Action.DOMAIN_SET.on(host, "uploaded " + name),
        () -> {
          files.put(domain, file, checked);
          return file;
        });
  }

  @DELETE
  @Path("/{host}/files/{name}")
  public void delete(@RestPath String host, @RestPath String name) {
    String domain = setup.existing(host);
    DomainFile file = fileOf(name);
    audit.recordAhead(
        Action.DOMAIN_SET.on(host, "removed " + name),
        () -> {
          if (!files.remove(domain, file)) {
            throw ProblemType.NOT_FOUND.because("The domain has no such file.");
          }
          return file;
        });
  }

  private static DomainFile fileOf(String name) {
    return DomainFile.labelled(name)
        .orElseThrow(
            () ->
                Problem.invalid(
                    "name",
                    "must be one of "
                        + Stream.of(DomainFile.values())
                            .map(DomainFile::label)
                            .collect(Collectors.joining(", "))));
  }
}
