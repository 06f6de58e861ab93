import { useState } from "preact/hooks";
import { addressOf, api, type Schemas, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { Field } from "../ui/Field";
import { Outcome } from "../ui/States";
import { Values } from "../ui/Values";

const BRAND = ["name", "color", "imprintUrl", "privacyUrl", "contact"] as const;

const LANGUAGES = {
  en: "English",
  de: "German",
  fr: "French",
  es: "Spanish",
  pt: "Portuguese",
  ja: "Japanese",
};

const PAGES = {
  unknown: "An unknown code",
  expired: "An expired link",
  blocked: "A blocked link",
  password: "A password",
  "sign-in": "A private link",
  preview: "A link's preview",
  report: "A report",
  unavailable: "An outage",
};

const PREVIEW = "/api/admin/domains/{host}/pages/{page}";

export const faceIn = (values: Values) => ({
  ...(BRAND.some((field) => values.changed(`brand.${field}`)) && { brand: values.group("brand", BRAND) }),
  ...values.changedOf({ language: values.text("language") }),
});

function Preview({ host, query }: { host: string; query: Record<string, string> }) {
  const [page, setPage] = useState<keyof typeof PAGES>("unknown");
  // A frame that fails cannot say why, so it is asked for first.
  const accepted = useLoad(
    ["page", host, page, query],
    () =>
      unwrap(api.GET(PREVIEW, { params: { path: { host, page }, query }, parseAs: "text" })).then(() =>
        addressOf(PREVIEW, { host, page, ...query }),
      ),
    { every: false },
  );
  return (
    <>
      <Field
        label="Page to preview"
        name="page"
        choices={PAGES}
        onChange={(chosen) => setPage(chosen as typeof page)}
      />
      <Outcome error={accepted.error} />
      {/* A new frame each time, or Back would go through the previews. */}
      {accepted.data && <iframe key={accepted.data} class="preview" title="Preview" src={accepted.data} />}
    </>
  );
}

/** What a domain's visitors see, with a preview of the form as it stands. */
export function FaceFields({ domain: { host, brand, language = "en" } }: { domain: Schemas["Domain"] }) {
  const [query, setQuery] = useState<Record<string, string>>({
    language,
    ...Object.fromEntries(BRAND.map((field) => [field, brand?.[field] ?? ""])),
  });
  function follow({ target }: Event) {
    const form = (target as HTMLInputElement).form;
    if (!form) return;
    const values = new Values(form);
    setQuery({ language: values.text("language"), ...values.group("brand", BRAND) });
  }
  return (
    <>
      <div class="grid" onChange={follow}>
        <Field
          label="Name"
          name="brand.name"
          initial={brand?.name}
          hint="In place of Tinyhop. The logo is under Files."
        />
        <Field
          label="Colour"
          name="brand.color"
          initial={brand?.color}
          hint="As #1a2b3c. Buttons have it where it can be read."
        />
        <Field
          label="Imprint"
          name="brand.imprintUrl"
          inputMode="url"
          initial={brand?.imprintUrl}
          hint="The page's address."
        />
        <Field
          label="Privacy notice"
          name="brand.privacyUrl"
          inputMode="url"
          initial={brand?.privacyUrl}
          hint="The page's address."
        />
        <Field label="Contact" name="brand.contact" initial={brand?.contact} hint="Such as a mail address." />
        <Field
          label="Language"
          name="language"
          choices={{ [language]: language, ...LANGUAGES }}
          initial={language}
          hint="For visitors whose own is not among these."
        />
      </div>
      <Preview host={host} query={query} />
    </>
  );
}
