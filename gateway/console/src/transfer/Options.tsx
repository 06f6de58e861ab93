import { isAdmin } from "../account/session";
import { useDomains } from "../links/useDomains";
import { Check, Field } from "../ui/Field";
import { itemsOf, TIME_ZONES } from "../ui/format";
import { type ImportOptions, previewWith } from "./upload";

const ORDERS = { "": "As the file shows", dmy: "Day first (31/12)", mdy: "Month first (12/31)" };
const CHARSETS = {
  "UTF-8": "UTF-8",
  "windows-1252": "Windows, Western",
  "windows-1250": "Windows, Central European",
  "windows-1251": "Windows, Cyrillic",
  "UTF-16": "UTF-16",
  Shift_JIS: "Shift JIS",
  GB18030: "GB 18030",
};

interface Props {
  options: ImportOptions;
  isFile: boolean;
  isUnreadable: boolean;
}

export function Options({ options, isFile, isUnreadable }: Props) {
  const domains = useDomains() ?? [];
  return (
    <>
      <div class="grid">
        <Field
          label="Domain"
          name="domain"
          choices={{ "": "As the links say", ...Object.fromEntries(domains.map(({ host }) => [host, host])) }}
          initial={options.domain}
          hint="For links that name none, or one that is not set up."
          onChange={(domain) => previewWith({ domain: domain || undefined })}
        />
        <Field
          label="Tag every link"
          name="tag"
          initial={options.tag?.join(", ")}
          onChange={(tags) => previewWith({ tag: itemsOf(tags) })}
        />
      </div>
      <Check
        label="Make every link private"
        name="private"
        initial={options.private}
        onChange={(on) => previewWith({ private: on })}
      />
      {isAdmin() && (
        <Check
          label="Give each link to its owner, where they have an account here"
          name="owners"
          initial={!!options.owners}
          onChange={(on) => previewWith({ owners: on ? "keep" : undefined })}
        />
      )}
      {isFile && (
        <details open={isUnreadable || !!options.charset}>
          <summary>Dates and encoding</summary>
          <div class="grid">
            <Field
              label="Date order"
              name="dateOrder"
              choices={ORDERS}
              initial={options.dateOrder}
              onChange={(order) =>
                previewWith({ dateOrder: (order || undefined) as ImportOptions["dateOrder"] })
              }
            />
            <Field
              label="Time zone"
              name="tz"
              choices={TIME_ZONES}
              initial={options.tz}
              hint="For dates that name none."
              onChange={(tz) => previewWith({ tz })}
            />
            <Field
              label="Encoding"
              name="charset"
              choices={CHARSETS}
              initial={options.charset}
              onChange={(charset) => previewWith({ charset })}
            />
          </div>
        </details>
      )}
    </>
  );
}
