import type { ComponentChildren } from "preact";
import { api, type Schemas, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { Brand } from "../shell/Brand";
import { Page } from "../ui/Page";

function Legal({ imprintUrl, privacyUrl, contact }: NonNullable<Schemas["Brand"]>) {
  return (
    <p class="row soft">
      {imprintUrl && (
        <a href={imprintUrl} rel="noreferrer" target="_top">
          Imprint
        </a>
      )}
      {privacyUrl && (
        <a href={privacyUrl} rel="noreferrer" target="_top">
          Privacy
        </a>
      )}
      {contact && <span>{contact}</span>}
    </p>
  );
}

/** The frame of a page that needs no account. Visitors of private links come here, so it has the domain's brand. */
export function Gate({
  title,
  children,
  below,
}: {
  title: string;
  children: ComponentChildren;
  below?: ComponentChildren;
}) {
  const face = useLoad(["brand"], () => unwrap(api.GET("/api/brand")), { every: false }).data;
  const brand = face?.brand;
  return (
    <main
      class="gate stack loose"
      style={brand ? { "--accent": `light-dark(${face.accents.join()})` } : undefined}
    >
      {face && !brand ? (
        <Brand />
      ) : (
        <p class="brand">
          {face?.logo && <img src={face.logo} alt="" width="48" height="48" />}
          {brand?.name ?? "\u00a0"}
        </p>
      )}
      <div class="card stack" key={title}>
        <Page title={title} site={face ? brand?.name : ""}>
          {children}
        </Page>
      </div>
      {below}
      {brand && <Legal {...brand} />}
    </main>
  );
}
