import { useLocation } from "preact-iso/router";
import { api, type Link, type LinkName, paramsOf, unwrap } from "../api/client";
import { RecentClicks } from "../stats/RecentClicks";
import { Statistics } from "../stats/Statistics";
import { Copy } from "../ui/Copy";
import { DialogButton } from "../ui/Dialog";
import { Field, type Values } from "../ui/Form";
import { counted, day } from "../ui/format";
import { useLoad } from "../ui/loading";
import { Page } from "../ui/Page";
import { Await } from "../ui/States";
import { History } from "./History";
import { changesIn, LinkFields } from "./LinkFields";
import { Badges, nameOf, QrCode } from "./LinkParts";

export function LinkPage({ name }: { name: LinkName }) {
  const { route } = useLocation();
  const { params } = paramsOf(name);
  const loaded = useLoad(() => unwrap(api.GET("/api/links/{code}", { params })));

  const save = (link: Link) => (values: Values) =>
    unwrap(
      api.PATCH("/api/links/{code}", {
        params: { ...params, header: { "If-Match": `"${link.version}"` } },
        body: changesIn(values, link),
      }),
    ).finally(loaded.reload);

  const actions = loaded.data && (
    <>
      <DialogButton opener="Edit" title="Edit the link" submit="Save" onSubmit={save(loaded.data)}>
        <Field label="Destination" name="url" initial={loaded.data.url} required />
        <LinkFields link={loaded.data} />
      </DialogButton>
      <DialogButton
        opener="Delete"
        title="Delete this link?"
        submit="Delete"
        danger
        onSubmit={() => unwrap(api.DELETE("/api/links/{code}", { params })).then(() => route("/app/"))}
      >
        <p>{nameOf(name)} stops working at once. This cannot be undone.</p>
      </DialogButton>
    </>
  );

  return (
    <Page title={loaded.data?.title ?? name.code} actions={actions}>
      <Await of={loaded}>
        {(link) => (
          <div class="stack loose">
            <section class="card summary" aria-label="The link">
              <div class="stack tight">
                <strong class="short">{link.shortUrl}</strong>
                <span class="soft">{link.url}</span>
                <small>
                  {counted(link.clicks, "click")} in all · Made {day(link.createdAt)}
                  {link.expiresAt && ` · Expires ${day(link.expiresAt)}`}
                </small>
                <div class="row">
                  <Copy text={link.shortUrl} what="the short link" primary />
                  <Badges link={link} />
                  {link.tags?.map((tag) => (
                    <span key={tag} class="badge">
                      {tag}
                    </span>
                  ))}
                </div>
              </div>
              <QrCode link={link} />
            </section>
            <Statistics
              load={(range) =>
                unwrap(
                  api.GET("/api/links/{code}/stats", {
                    params: { ...params, query: { ...params.query, ...range } },
                  }),
                )
              }
            />
            <RecentClicks link={link} />
            <History link={link} />
          </div>
        )}
      </Await>
    </Page>
  );
}
