import { ApiError, api, type Link, type LinkName, paramsOf, type Schemas, unwrap } from "../api/client";
import { useAction } from "../api/queries";
import { counted } from "../ui/format";
import { Outcome } from "../ui/States";
import { teamStore } from "../ui/store";
import { messageOf } from "../ui/words";
import { deleteLink, editLink, type LinkRef, refOf } from "./editing";
import { nameOf } from "./LinkParts";

type Edit = Schemas["LinkEdit"];

/** With no edit, the link is to be restored. */
interface Step {
  link: LinkRef;
  edit?: Edit;
}

const lastDeed = teamStore<Step[]>([], "undo");

const restoreLink = (name: LinkName) => unwrap(api.POST("/api/links/{code}/restore", paramsOf(name)));

/** Starts a deed. What is noted with it, Undo takes back together. */
function beginDeed() {
  const steps = lastDeed.here();
  steps.set([]);
  return (step: Step) => steps.set([...steps.get(), step]);
}

export function undoableDelete() {
  const note = beginDeed();
  return async (link: LinkRef) => {
    await deleteLink(link);
    note({ link: refOf(link) });
  };
}

export const hasExpired = (link: Link) => new Date(link.expiresAt) <= new Date();

/** No edit can set an expiry that has passed. */
function inverseOf(edit: Edit, before: Link): Edit {
  const { expiresAt, neverExpires, ...rest } = edit;
  const expiry = before.neverExpires ? { neverExpires: true } : { expiresAt: before.expiresAt };
  return {
    ...Object.fromEntries(Object.keys(rest).map((field) => [field, before[field as keyof Link] ?? null])),
    ...((expiresAt !== undefined || neverExpires) && !hasExpired(before) && expiry),
  };
}

export function undoableEdit(changes: (current: Link) => Edit) {
  const note = beginDeed();
  return async (link: LinkRef) => {
    const { before, body } = await editLink(link, changes);
    if (Object.keys(body).length > 0) note({ link: refOf(link), edit: inverseOf(body, before) });
  };
}

/** A step that is refused is dropped, and one that met an outage stays for another try. */
async function undo() {
  const steps = lastDeed.here();
  const refusals: unknown[] = [];
  for (const step of steps.get()) {
    const { link, edit } = step;
    await (edit ? editLink(link, () => edit) : restoreLink(link)).catch((error) => {
      if (!(error instanceof ApiError && [403, 404, 409, 422].includes(error.status))) throw error;
      refusals.push(error);
    });
    steps.set(steps.get().filter((other) => other !== step));
  }
  if (refusals.length > 0)
    throw new Error(`It cannot be undone for ${counted(refusals.length, "link")}. ${messageOf(refusals[0])}`);
}

export function Undo() {
  const steps = lastDeed.useValue();
  const action = useAction();
  if (steps.length === 0 && !action.error) return null;
  return (
    <div class="notice undo row spread" role="status">
      {steps.length > 0 && `${counted(steps.length, "link")} ${steps[0]?.edit ? "changed" : "deleted"}.`}
      {action.error && <Outcome error={action.error} />}
      <span class="row">
        {steps.length > 0 && (
          <button type="button" data-takes-focus onClick={() => action.run(undo)}>
            Undo
          </button>
        )}
        <button type="button" onClick={() => action.run(async () => lastDeed.set([]))}>
          Dismiss
        </button>
      </span>
    </div>
  );
}

export function Restore({ link }: { link: LinkName }) {
  const action = useAction();
  return (
    <div>
      <button type="button" onClick={() => action.run(() => restoreLink(link))}>
        Restore<span class="hidden"> {nameOf(link)}</span>
      </button>
      {action.error && <Outcome error={action.error} />}
    </div>
  );
}
