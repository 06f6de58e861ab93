import {
  ApiError,
  api,
  type Link,
  type LinkName,
  nullOn,
  paramsOf,
  type Schemas,
  unwrap,
} from "../api/client";
import { useLoad } from "../api/queries";
import { FieldError } from "../ui/Form";
import { valueInWords } from "./History";

/** One very link. Its name alone could pass to another. */
export type LinkRef = Pick<Link, "id" | "code" | "domain">;

export const refOf = ({ id, code, domain }: LinkRef): LinkRef => ({ id, code, domain });

const readLink = (name: LinkName) => unwrap(api.GET("/api/links/{code}", paramsOf(name)));

export const gone = () => new ApiError(404, { detail: "This link has been deleted or moved." });

export async function currentOf(ref: LinkRef): Promise<Link> {
  const link = await readLink(ref);
  if (link.id !== ref.id) throw gone();
  return link;
}

function atVersion(link: Link) {
  return { ...paramsOf(link).params, header: { "If-Match": `"${link.version}"` } };
}

export const linkKey = ({ code, domain }: LinkName) => ["link", domain, code];

/** Null once the link is gone. */
export const useLink = (name: LinkName) => useLoad(linkKey(name), () => readLink(name).catch(nullOn(404)));

export const deleteLink = async (ref: LinkRef) =>
  unwrap(api.DELETE("/api/links/{code}", { params: atVersion(await currentOf(ref)) }));

/** Works out the changes from the link as it is now, and makes them only to that version. */
export async function editLink(ref: LinkRef, changes: (current: Link) => Schemas["LinkEdit"]) {
  const link = await currentOf(ref);
  const body = changes(link);
  if (Object.keys(body).length > 0)
    await unwrap(api.PATCH("/api/links/{code}", { params: atVersion(link), body }));
  return { before: link, body };
}

/** Saves edits of a link as it was first shown. It warns once before it replaces someone else's. */
export function editorOf(shown: Link) {
  let known = shown;
  return (changes: Schemas["LinkEdit"]) =>
    editLink(shown, (current) => {
      const clashes = (Object.keys(changes) as (keyof Link)[]).filter(
        (field) => JSON.stringify(current[field]) !== JSON.stringify(known[field]),
      );
      if (clashes.length === 0) return changes;
      known = current;
      const warn = (field: keyof Link) =>
        `Meanwhile this was changed to “${valueInWords(field, current[field])}”. Save again to replace that.`;
      throw new FieldError(Object.fromEntries(clashes.map((field) => [field, warn(field)])));
    });
}
