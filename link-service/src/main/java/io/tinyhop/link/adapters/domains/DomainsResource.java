package io.tinyhop.link.adapters.domains;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.ForTeams;
import io.tinyhop.api.Page;
import io.tinyhop.domains.DomainFile;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

@Path("/api/domains")
@Access(Access.Rule.ACCOUNT)
@ForTeams
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
class DomainsResource {
  record Choice(
      String host,
      @JsonProperty("default") boolean isDefault,
      boolean hasLogo,
      boolean staffOnly,
      int codeLength) {}

  private final CurrentCaller caller;
  private final DomainSetup setup;

  DomainsResource(DomainSetup setup, CurrentCaller caller) {
    this.caller = caller;
    this.setup = setup;
  }

  @GET
  public Page<Choice> list() {
    return new Page<>(
        setup.all().stream()
            .filter(
                domain ->
                    domain.teams().isEmpty()
                        || domain.teams().contains(caller.get().owner().toHexString()))
            .map(
                domain ->
                    new Choice(
                        domain.host(),
                        domain.isDefault(),
                        domain.files().contains(DomainFile.LOGO.label()),
                        domain.staffOnly(),
                        domain.codeLength()))
            .toList(),
        null);
  }
}
