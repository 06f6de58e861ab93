import { useId, useState } from "preact/hooks";
import type { Link, Schemas } from "../api/client";
import { useLoad } from "../api/queries";
import { Field } from "../ui/Field";
import { count, counted, itemsOf } from "../ui/format";
import { useFormValues } from "../ui/useFormValues";
import type { Values } from "../ui/Values";
import { hasExpired } from "./Undo";

const KEEP = "Leave as it is";

type Edit = Schemas["LinkEdit"];
export type Changes = (link: Link) => Edit;

export const isSameTag = (one: string) => (other: string) =>
  one.localeCompare(other, "en", { sensitivity: "accent" }) === 0;

/** Each link gets only what makes a difference to it. */
export function bulkChangesIn(values: Values): Changes {
  const [state, access, expiry] = ["state", "access", "expiry"].map((name) => values.text(name));
  const removed = itemsOf(values.text("removed"));
  const fallbackUrl = values.text("fallbackUrl").trim();
  const expiresAt = values.time("expiresAt");
  return (link) => {
    const tags = link.tags.filter((tag) => !removed.some(isSameTag(tag)));
    return {
      ...(state && !!link.disabled !== (state === "off") && { disabled: state === "off" }),
      ...(access && link.private !== (access === "private") && { private: access === "private" }),
      // Viewers of a public link are left over, and must not come back with the next Make private.
      ...(access && !(access === "private" && link.private) && link.viewers.length > 0 && { viewers: [] }),
      ...(expiry === "renew" && !link.neverExpires && { expiresAt: null }),
      ...(expiry === "never" && !link.neverExpires && { neverExpires: true }),
      ...(expiry === "at" && expiresAt && { expiresAt }),
      ...(fallbackUrl && fallbackUrl !== link.fallbackUrl && { fallbackUrl }),
      ...(tags.length < link.tags.length && { tags }),
    };
  };
}

const EFFECTS: Record<string, (edit: Edit, link: Link) => unknown> = {
  "Turns off": (edit) => edit.disabled,
  "Turns on": (edit) => edit.disabled === false,
  "Makes private": (edit) => edit.private,
  "Makes public": (edit) => edit.private === false,
  "Forgets the viewers of": (edit) => edit.viewers,
  Renews: (edit) => edit.expiresAt === null,
  "Takes the expiry off": (edit) => edit.neverExpires,
  "Moves the expiry of": (edit, link) => edit.expiresAt && !link.neverExpires,
  "Gives an expiry, where there was none, to": (edit, link) => edit.expiresAt && link.neverExpires,
  "Opens again, which Undo cannot take back,": (edit, link) =>
    hasExpired(link) && ("expiresAt" in edit || edit.neverExpires),
  "Sets the fallback of": (edit) => edit.fallbackUrl,
  "Changes the tags of": (edit) => edit.tags,
};

/** Says what the form around it would do, before it does. */
export function Forecast({
  read,
  changesIn,
}: {
  read(): Promise<Link[]>;
  changesIn(values: Values): Changes;
}) {
  const [opened] = useState(Date.now);
  const links = useLoad(["forecast", useId(), opened], read, { every: false }).data;
  const { anchor, values } = useFormValues<HTMLParagraphElement>();
  const edits = links && values ? links.map((link) => [changesIn(values)(link), link] as const) : [];
  const effects = Object.entries(EFFECTS).flatMap(([words, applies]) => {
    const some = edits.filter(([edit, link]) => applies(edit, link)).length;
    return some > 0 ? `${words} ${counted(some, "link")}.` : [];
  });
  const left = edits.filter(([edit]) => Object.keys(edit).length === 0).length;
  return (
    <p ref={anchor} class="notice" aria-live="polite">
      {!links ? "Reading the links." : effects.length === 0 ? "Nothing changes so far." : effects.join(" ")}
      {effects.length > 0 && left > 0 && ` Leaves ${count(left)} as ${left === 1 ? "it is" : "they are"}.`}
    </p>
  );
}

export function BulkFields() {
  const [expiry, setExpiry] = useState("");
  return (
    <div class="grid">
      <Field label="State" name="state" choices={{ "": KEEP, on: "Turn on", off: "Turn off" }} />
      <Field
        label="Access"
        name="access"
        choices={{ "": KEEP, private: "Make private", public: "Make public" }}
      />
      <Field
        label="Expiry"
        name="expiry"
        choices={{ "": KEEP, renew: "Renew for a whole lifetime", never: "Never expire", at: "At a time" }}
        onChange={setExpiry}
      />
      {expiry === "at" && <Field label="Time" name="expiresAt" type="datetime-local" required />}
      <Field label="Fallback" name="fallbackUrl" inputMode="url" hint="Empty leaves it as it is." />
      <Field label="Tags to take off" name="removed" hint="With commas between them." />
    </div>
  );
}
