import { api, type Schemas, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { DialogButton } from "../ui/Dialog";
import { counted } from "../ui/format";
import { pageAt } from "../ui/view";

type Grant = Schemas["Webhook" | "SharedPage"];

export function MadeBy({ grant: { createdBy, paused, pausedBecause } }: { grant: Grant }) {
  return (
    <span>
      {createdBy ?? "Not known"}{" "}
      {paused && (
        <>
          <span class="badge bad">Paused</span> <small>because {pausedBecause}</small>
        </>
      )}
    </span>
  );
}

/** `audience` says who gets the data again, which whoever resumes it answers for. */
export function Resume({ audience, onSubmit }: { audience: string; onSubmit(): Promise<unknown> }) {
  return (
    <DialogButton opener="Resume" title="Resume it?" submit="Resume" onSubmit={onSubmit}>
      <p>{audience} From now on it lasts as long as your own access.</p>
    </DialogButton>
  );
}

function PausedNotice({ items, noun, page }: { items?: Grant[]; noun: string; page: string }) {
  const paused = items?.filter((grant) => grant.paused).length;
  if (!paused) return null;
  return (
    <div class="notice row spread">
      {counted(paused, noun)} {paused === 1 ? "is" : "are"} paused.
      <a class="button" href={pageAt(page)} aria-label={`Show paused ${noun}s`}>
        Show
      </a>
    </div>
  );
}

/** For those who may write. */
export function Paused() {
  const every = 60_000;
  const webhooks = useLoad(["webhooks"], () => unwrap(api.GET("/api/webhooks")), { every });
  const pages = useLoad(["shares"], () => unwrap(api.GET("/api/shares")), { every });
  return (
    <>
      <PausedNotice items={webhooks.data?.items} noun="webhook" page="webhooks" />
      <PausedNotice items={pages.data?.items} noun="shared page" page="overview" />
    </>
  );
}
