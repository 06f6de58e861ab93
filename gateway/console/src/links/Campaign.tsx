import { useLayoutEffect, useRef } from "preact/hooks";
import { Field } from "../ui/Field";
import { useFormValues } from "../ui/useFormValues";
import type { Values } from "../ui/Values";

const PARAMETERS = {
  utm_source: "Source",
  utm_medium: "Medium",
  utm_campaign: "Campaign",
  utm_term: "Term",
  utm_content: "Content",
};

const queryOf = (url: string) => new URLSearchParams(url.match(/^[^?#]*\?([^#]*)/)?.[1]);
const pageOf = (url: string) => url.replace(/[?#].*/s, "");

/** The destination with the UTM values that the form shows. The rest of it stays as it was typed. */
export function destinationIn(values: Values): string {
  const typed = values.text("url").trim();
  const changed = Object.keys(PARAMETERS).filter(
    (name) => values.has(name) && values.text(name).trim() !== (queryOf(typed).get(name) ?? "").trim(),
  );
  if (changed.length === 0) return typed;
  const [, start, query = "", fragment] = typed.match(/^([^?#]*)(?:\?([^#]*))?(.*)$/s) ?? [];
  const pairs = [
    ...query.split("&").filter((pair) => pair && !changed.includes(pair.split("=")[0] ?? "")),
    ...changed
      .filter((name) => values.text(name).trim())
      .map((name) => `${name}=${encodeURIComponent(values.text(name).trim())}`),
  ];
  return `${start}${pairs.length > 0 ? "?" : ""}${pairs.join("&")}${fragment}`;
}

export function CampaignFields({ url }: { url?: string }) {
  const given = queryOf(url ?? "");
  const { anchor, values } = useFormValues<HTMLDetailsElement>();
  const typed = values?.text("url") ?? url ?? "";
  const last = useRef("");
  // The fields follow what is typed into the destination. Another page keeps the campaign, in sight.
  useLayoutEffect(() => {
    for (const field of anchor.current?.querySelectorAll("input") ?? []) {
      const [before, now] = [last.current, typed].map((text) => queryOf(text).get(field.name));
      if (now !== before && (now !== null || pageOf(typed) === pageOf(last.current))) field.value = now ?? "";
      if (field.value && anchor.current) anchor.current.open = true;
    }
    last.current = typed;
  }, [typed]);
  return (
    <details ref={anchor}>
      <summary>Campaign (UTM)</summary>
      <div class="grid">
        {Object.entries(PARAMETERS).map(([name, label]) => (
          <Field key={name} label={`UTM ${label.toLowerCase()}`} name={name} initial={given.get(name)} />
        ))}
      </div>
    </details>
  );
}
