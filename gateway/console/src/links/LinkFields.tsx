import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Link, Schemas } from "../api/client";
import { currentTeam } from "../api/team";
import { Check, Field } from "../ui/Field";
import { itemsOf, localTime } from "../ui/format";
import type { Values } from "../ui/Values";
import { CampaignFields, destinationIn } from "./Campaign";
import { TagsField } from "./Tags";

export const REDIRECTS: Record<string, string> = {
  301: "301 Permanent",
  302: "302 Temporary",
  307: "307 Temporary",
  308: "308 Permanent",
};

export const isPermanent = (status: string | number) => ["301", "308"].includes(String(status));
export const KEPT_BY_BROWSERS =
  "Browsers keep a permanent redirect for a day. Until then they miss an edit or a delete, and their visits are not counted.";

export const GUESSABLE =
  "A short code can be guessed. Only a private link or a password keeps strangers out.";

const CARD = ["title", "description", "image"] as const;

export function changesIn(values: Values, link?: Link): Schemas["LinkEdit"] {
  const url = destinationIn(values);
  return {
    ...((values.changed("url") || url !== values.text("url").trim()) && { url }),
    ...(values.has("noPassword") && { password: null }),
    ...(!values.has("private") && !!link?.viewers.length && { viewers: [] }),
    ...(CARD.some((field) => values.changed(`card.${field}`)) && { card: values.group("card", CARD) }),
    ...values.changedOf({
      title: values.text("title"),
      note: values.text("note"),
      tags: itemsOf(values.text("tags")),
      private: values.has("private"),
      viewers: itemsOf(values.text("viewers")),
      expiresAt: values.time("expiresAt") ?? null,
      maxClicks: values.number("maxClicks") ?? null,
      redirectStatus: values.number("redirectStatus"),
      password: values.text("password"),
      forwardQuery: values.has("forwardQuery"),
      alias: values.text("alias").trim(),
      neverExpires: values.has("neverExpires"),
      startsAt: values.time("startsAt") ?? null,
      fallbackUrl: values.text("fallbackUrl").trim() || null,
      forwardPath: values.has("forwardPath"),
      overrideQuery: values.has("overrideQuery"),
    }),
  };
}

export function LinkFields({ link, children }: { link?: Link; children?: ComponentChildren }) {
  const [isPrivate, setPrivate] = useState(!!link?.private);
  const [lasts, setLasts] = useState(!!link?.neverExpires);
  const [forwards, setForwards] = useState(link?.forwardQuery ?? true);
  const [dropsPassword, setDropsPassword] = useState(false);
  return (
    <>
      <div class="grid">
        {children}
        <Field label="Title" name="title" initial={link?.title} />
        <TagsField initial={link?.tags} />
        <Field
          label="Start"
          name="startsAt"
          type="datetime-local"
          initial={link?.startsAt && localTime(new Date(link.startsAt))}
        />
        {!lasts && (
          <Field
            label="Expiry"
            name="expiresAt"
            type="datetime-local"
            initial={link && !link.neverExpires ? localTime(new Date(link.expiresAt)) : undefined}
            hint="If empty, the usual lifetime from now."
          />
        )}
        <Field
          label="Fallback"
          name="fallbackUrl"
          inputMode="url"
          initial={link?.fallbackUrl}
          hint="Where visitors go while it is not open."
        />
        <Field label="Visit limit" name="maxClicks" type="number" initial={link?.maxClicks} />
        {!dropsPassword && (
          <Field
            label={link?.hasPassword ? "New password" : "Password"}
            name="password"
            type="password"
            autocomplete="new-password"
          />
        )}
        <Field
          label="Redirect"
          name="redirectStatus"
          choices={REDIRECTS}
          initial={link?.redirectStatus ?? 302}
          warning={(status) => isPermanent(status) && KEPT_BY_BROWSERS}
        />
      </div>
      <Field
        label="Note"
        name="note"
        type="lines"
        initial={link?.note}
        hint="It is searched, and no visitor sees it."
      />
      <Check label="Never expires" name="neverExpires" initial={link?.neverExpires} onChange={setLasts} />
      <Check
        label={`Private: only ${currentTeam() ? "the team" : "you"} and its viewers can follow it`}
        name="private"
        initial={link?.private}
        onChange={setPrivate}
      />
      {isPrivate && (
        <Field
          label="Viewers"
          name="viewers"
          initial={link?.viewers.join(", ")}
          hint="Usernames, with commas between them."
        />
      )}
      <Check
        label="Pass a visitor's query on to the destination"
        name="forwardQuery"
        initial={link?.forwardQuery ?? true}
        onChange={setForwards}
      />
      {forwards && (
        <Check
          label="Let a visitor's parameters replace the destination's"
          name="overrideQuery"
          initial={link?.overrideQuery}
        />
      )}
      <Check
        label="Pass the rest of the path on, as in /jira/ABC-123"
        name="forwardPath"
        initial={link?.forwardPath}
      />
      {link?.hasPassword && (
        <Check label="Remove the password" name="noPassword" onChange={setDropsPassword} />
      )}
      {!link?.split?.length && <CampaignFields url={link?.url} />}
      <details open={!!link?.card}>
        <summary>Card for chats and social networks</summary>
        <div class="stack">
          <p class="soft">
            Shown in place of the destination's own preview. Not for a link that is private or for staff, or
            has a password or a visit limit.
          </p>
          <Field label="Headline" name="card.title" initial={link?.card?.title} />
          <Field label="Description" name="card.description" initial={link?.card?.description} />
          <Field
            label="Picture"
            name="card.image"
            inputMode="url"
            initial={link?.card?.image}
            hint="Its address on the web."
          />
        </div>
      </details>
    </>
  );
}
