import { api, type Link, paramsOf, unwrap } from "../api/client";
import { DialogButton } from "../ui/Dialog";
import { Field } from "../ui/Form";
import { counted, itemsOf } from "../ui/format";
import { messageOf } from "../ui/loading";

interface Props {
  shown: Link[];
  chosen: string[];
  onChoose(ids: string[]): void;
  onChanged(): void;
}

async function addTags(name: Link, added: string[]) {
  // Read afresh, so that a tag which was added elsewhere is not lost.
  const link = await unwrap(api.GET("/api/links/{code}", paramsOf(name)));
  const params = { ...paramsOf(link).params, header: { "If-Match": `"${link.version}"` } };
  await unwrap(
    api.PATCH("/api/links/{code}", {
      params,
      body: { tags: [...new Set([...(link.tags ?? []), ...added])] },
    }),
  );
}

export function Selection({ shown, chosen, onChoose, onChanged }: Props) {
  const links = shown.filter((link) => chosen.includes(link.id));
  const some = counted(links.length, "link");

  /** The links that failed stay selected. */
  async function forEach(change: (link: Link) => Promise<unknown>) {
    const results = await Promise.allSettled(links.map(change));
    onChoose(links.filter((_, index) => results[index]?.status === "rejected").map((link) => link.id));
    onChanged();
    const failures = results.filter((result) => result.status === "rejected");
    if (failures[0])
      throw new Error(
        `${counted(failures.length, "link")} stayed as before. ${messageOf(failures[0].reason)}`,
      );
  }

  return (
    <div class="row selection">
      <label class="check">
        <input
          type="checkbox"
          checked={links.length === shown.length}
          onChange={(event) => onChoose(event.currentTarget.checked ? shown.map((link) => link.id) : [])}
        />
        {links.length > 0 ? `${links.length} selected` : "Select this page"}
      </label>
      {links.length > 0 && (
        <>
          <DialogButton
            opener="Add tags"
            title={`Tag ${some}`}
            submit="Add"
            onSubmit={(values) => forEach((link) => addTags(link, itemsOf(values.text("tags"))))}
          >
            <Field label="Tags" name="tags" hint="With commas between them." required />
          </DialogButton>
          <DialogButton
            opener="Delete"
            title={`Delete ${some}?`}
            submit="Delete"
            danger
            onSubmit={() => forEach((link) => unwrap(api.DELETE("/api/links/{code}", paramsOf(link))))}
          >
            <p>They stop working at once. This cannot be undone.</p>
          </DialogButton>
        </>
      )}
    </div>
  );
}
