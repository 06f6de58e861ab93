import type { Schemas } from "../api/client";
import { api, nullOn, unwrap } from "../api/client";
import { Check, Field } from "../ui/Field";
import { FieldError } from "../ui/Form";
import type { Values } from "../ui/Values";

const FILES = {
  "robots.txt": "Rules for crawlers",
  "favicon.ico": "The icon, as ICO or PNG",
  logo: "For visitors' pages and QR codes, as PNG or JPEG",
  "apple-app-site-association": "Deep links into an iOS app",
  "assetlinks.json": "Deep links into an Android app",
};

const ROUTE = "/api/admin/domains/{host}/files/{name}";

export async function saveFiles(host: string, values: Values) {
  for (const name of Object.keys(FILES)) {
    const params = { path: { host, name } };
    const file = (values.form.elements.namedItem(name) as HTMLInputElement).files?.[0];
    if (file && file.size > 256 * 1024) throw new FieldError({ [name]: "must have at most 256 KB" });
    if (file)
      await unwrap(
        api.PUT(ROUTE, {
          params,
          body: "",
          bodySerializer: () => file,
          headers: { "Content-Type": "application/octet-stream" },
        }),
      );
    else if (values.has(`remove-${name}`)) await unwrap(api.DELETE(ROUTE, { params })).catch(nullOn(404));
  }
}

export function FileFields({ domain }: { domain: Schemas["Domain"] }) {
  return Object.entries(FILES).map(([name, hint]) => (
    <div key={name}>
      <Field label={name} name={name} type="file" hint={hint} />
      {domain.files?.includes(name) && <Check label={`Remove the present ${name}`} name={`remove-${name}`} />}
    </div>
  ));
}
