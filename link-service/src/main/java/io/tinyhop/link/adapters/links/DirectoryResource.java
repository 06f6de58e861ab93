package io.tinyhop.link.adapters.links;

import com.google.common.escape.Escaper;
import com.google.common.xml.XmlEscapers;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.tinyhop.api.Access;
import io.tinyhop.api.CurrentCaller;
import io.tinyhop.api.Page;
import io.tinyhop.api.Parameters;
import io.tinyhop.identity.Accounts;
import io.tinyhop.identity.teams.Teams;
import io.tinyhop.link.core.StaffDirectory;
import io.tinyhop.link.parts.addresses.LinkAddresses;
import io.tinyhop.link.parts.fields.LabelRules;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.types.ObjectId;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/directory")
@RunOnVirtualThread
class DirectoryResource {
  private static final String OPEN_SEARCH = "application/opensearchdescription+xml";

  /** {@code owner} is a username, or a team's name. */
  record Entry(
      String code,
      String shortUrl,
      String url,
      @Nullable String title,
      @Nullable String owner,
      long clicks) {}

  private final CurrentCaller caller;
  private final StaffDirectory directory;
  private final LinkAddresses addresses;
  private final Accounts accounts;
  private final Teams teams;

  DirectoryResource(
      CurrentCaller caller,
      StaffDirectory directory,
      LinkAddresses addresses,
      Accounts accounts,
      Teams teams) {
    this.caller = caller;
    this.directory = directory;
    this.addresses = addresses;
    this.accounts = accounts;
    this.teams = teams;
  }

  @GET
  @Access(Access.Rule.ACCOUNT)
  @Produces(MediaType.APPLICATION_JSON)
  public Page<Entry> find(
      @RestQuery @Nullable String domain,
      @RestQuery @Nullable String q,
      @RestQuery @Nullable String near) {
    List<StaffDirectory.Listed> found =
        directory.find(
            caller.get(),
            domain,
            Parameters.given(q),
            Parameters.given(near).map(code -> LabelRules.cut(code, 100)));
    List<ObjectId> owners = found.stream().map(StaffDirectory.Listed::owner).distinct().toList();
    Map<ObjectId, String> names = new HashMap<>(accounts.usernamesOf(owners));
    names.putAll(teams.namesOf(owners));
    return new Page<>(
        found.stream()
            .map(
                link ->
                    new Entry(
                        link.code(),
                        link.shortUrl(),
                        link.url(),
                        link.title(),
                        names.get(link.owner()),
                        link.clicks()))
            .toList(),
        null);
  }

  /** A browser fetches it with no cookie. It holds the domain's address, and nothing else. */
  @GET
  @Path("/opensearch")
  @Access(Access.Rule.ANYONE)
  @Produces({OPEN_SEARCH, MediaType.WILDCARD})
  public Response openSearch(@RestQuery @Nullable String domain) {
    String name = addresses.domainOf(domain);
    Escaper xml = XmlEscapers.xmlAttributeEscaper();
    String host = addresses.hostOf(name);
    return Response.ok(
            """
        <?xml version="1.0" encoding="UTF-8"?>
        <OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
          <ShortName>%s</ShortName>
          <Description>Short links at %s</Description>
          <InputEncoding>UTF-8</InputEncoding>
          <Url type="text/html" template="%s/{searchTerms}"/>
        </OpenSearchDescription>
        """
                .formatted(
                    xml.escape(
                        LabelRules.cut(
                            addresses.settingsOf(name).bareNames().stream()
                                .findFirst()
                                .orElse(host),
                            16)),
                    xml.escape(host),
                    xml.escape(addresses.baseUrlOf(name))),
            OPEN_SEARCH)
        .build();
  }
}
