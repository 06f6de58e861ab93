import type { ComponentChildren } from "preact";
import { addressOf, type Link, type LinkName } from "../api/client";
import { counted, day } from "../ui/format";
import { Empty } from "../ui/States";
import { pageAt } from "../ui/view";

export const STATUS_NAMES = {
  active: "Active",
  scheduled: "Not started",
  disabled: "Turned off",
  expired: "Expired",
  "used-up": "Used up",
  blocked: "Blocked",
  deleted: "Deleted",
};

/** A date, so that it is the same question all day. */
export const inThirtyDays = () => new Date(Date.now() + 31 * 86_400_000).toISOString().slice(0, 10);

export const pageOf = ({ code, domain }: LinkName) => pageAt("link", { code, domain });
export const nameOf = ({ code, domain }: LinkName) => `${domain}/${code}`;

/** A link that leaves the console. The server takes no destination but http and https. */
export function Outward({
  href,
  class: style,
  children,
}: {
  href: string;
  class?: string;
  children?: ComponentChildren;
}) {
  return (
    <a class={`outward ${style ?? ""}`} href={href} target="_blank" rel="noreferrer">
      {children ?? href}
    </a>
  );
}

/** With a split, no visitor goes to the link's own. */
export function Destination({ link, ...rest }: { link: Link; class: string; children?: ComponentChildren }) {
  if (link.split?.length) return <span class={rest.class}>Split among {link.split.length} destinations</span>;
  return <Outward href={link.url} {...rest} />;
}

export function Badges({ link }: { link: Link }) {
  return (
    <>
      {link.status !== "active" && <span class="badge bad">{STATUS_NAMES[link.status]}</span>}
      {link.check?.ok === false && <span class="badge bad">Broken</span>}
      {link.status === "active" && link.expiresAt < inThirtyDays() && (
        <span class="badge bad">Expires {day(link.expiresAt)}</span>
      )}
      {!!link.rules?.length && <span class="badge">{counted(link.rules.length, "rule")}</span>}
      {!!link.split?.length && <span class="badge">Split</span>}
      {link.private && <span class="badge good">Private</span>}
      {link.hasPassword && <span class="badge good">Password</span>}
      {link.maxClicks && <span class="badge good">Up to {counted(link.maxClicks, "visit")}</span>}
    </>
  );
}

export function BlockedBy({ link: { blockedBy }, advice }: { link: Link; advice?: boolean }) {
  if (!blockedBy) return null;
  const { admin, hosts, account } = blockedBy;
  return (
    <small>
      {admin && "An admin has blocked it. "}
      {account && "An admin has blocked all its owner's links. "}
      {hosts.length > 0 &&
        `It leads to ${hosts.join(" and ")}, which ${hosts.length > 1 ? "are" : "is"} blocked. `}
      {advice &&
        (admin || account ? "Only an admin can lift that." : "Edit it to lead elsewhere, and it opens.")}
    </small>
  );
}

export function QrCode({ link, look }: { link: Link; look?: Record<string, string> }) {
  const address = (format: string) =>
    addressOf("/api/links/{code}/qr", {
      code: link.code,
      domain: link.domain,
      format,
      size: "1024",
      ...look,
    });
  return (
    <div class="qr">
      <img src={address("svg")} alt={`QR code of ${nameOf(link)}`} width="112" height="112" />
      <div class="row">
        {["png", "svg"].map((format) => (
          <a key={format} href={address(format)} download={`${link.code}.${format}`}>
            <span class="hidden">Download the QR code as </span>
            {format.toUpperCase()}
          </a>
        ))}
      </div>
    </div>
  );
}

/** A search reads only so many links for one page, and may end it before it has found any. */
export function NoMatch({ goesOn }: { goesOn: boolean }) {
  return goesOn ? (
    <Empty title="No match so far">Next searches further.</Empty>
  ) : (
    <Empty title="No link matches">Try fewer words, or take a filter away.</Empty>
  );
}
