import { api, unwrap } from "../api/client";
import { DialogButton } from "../ui/Dialog";
import { Check, Field } from "../ui/Field";
import type { Values } from "../ui/Values";
import { useDomains } from "./useDomains";

/** The gateway takes an address of 8 KB. */
const LONGEST_LIST = 7000;

type Which = { tag: string } | { link: string[] };

async function download(which: Which, values: Values) {
  if (
    "link" in which &&
    String(new URLSearchParams(which.link.map((name) => ["link", name]))).length > LONGEST_LIST
  )
    throw new Error(
      "That is too many to name one by one. Give them a tag, and download its QR codes under Manage tags.",
    );
  const query = {
    ...which,
    format: "qr",
    image: values.text("image") === "png" ? "png" : "svg",
    size: 1024,
    color: values.text("color"),
    logo: values.has("logo"),
  } as const;
  const zip = await unwrap(api.GET("/api/export", { params: { query }, parseAs: "blob" }));
  const href = URL.createObjectURL(zip);
  Object.assign(document.createElement("a"), { href, download: "qr-codes.zip" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function LookFields() {
  const hasLogo = useDomains()?.some((domain) => domain.hasLogo);
  return (
    <>
      <p class="soft">A ZIP with a picture for each link, named by its code.</p>
      <Field label="Format" name="image" choices={{ svg: "SVG, for any size", png: "PNG, 1,024 pixels" }} />
      <Field label="Colour" name="color" type="color" initial="#000000" />
      {hasLogo && <Check label="Show the domain's logo" name="logo" />}
    </>
  );
}

export function QrDownload({ of, which }: { of: string; which(): Promise<Which> }) {
  return (
    <DialogButton
      opener="QR codes"
      title={`QR codes of ${of}`}
      submit="Download"
      onSubmit={async (values) => download(await which(), values)}
    >
      <LookFields />
    </DialogButton>
  );
}
