package io.tinyhop.link.adapters.domains;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.tinyhop.domains.Brand;
import io.tinyhop.link.adapters.certificates.CertificateView;
import io.tinyhop.link.core.LinkLookups;
import java.util.List;
import org.jspecify.annotations.Nullable;

record DomainView(
    String host,
    @JsonProperty("default") boolean isDefault,
    @Nullable String rootRedirect,
    @Nullable String notFoundRedirect,
    List<String> teams,
    boolean ignoreCase,
    String baseUrl,
    List<String> files,
    CertificateView certificate,
    boolean staffOnly,
    List<String> alsoKnownAs,
    List<String> allowedHosts,
    @Nullable Brand brand,
    String language,
    String tracking,
    int codeLength,
    String codeAlphabet,
    @JsonUnwrapped LinkLookups.@Nullable Strays strays) {}
