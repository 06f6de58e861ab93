import { type Link, nullOn } from "../api/client";
import { handOver, RecipientField, useRecipients } from "../teams/handover";
import { DialogButton } from "../ui/Dialog";
import { itemsOf } from "../ui/format";
import type { Values } from "../ui/Values";
import { BulkFields, bulkChangesIn, type Changes, Forecast, isSameTag } from "./BulkEdit";
import { currentOf } from "./editing";
import { nameOf } from "./LinkParts";
import { QrDownload } from "./QrDownload";
import { TagsField } from "./Tags";
import { tickedLinks } from "./Ticks";
import { undoableDelete, undoableEdit } from "./Undo";

const AT_ONCE = 5;

export const ticks = tickedLinks("own");

/** As they are now, without those that are gone. */
async function readTicked(): Promise<Link[]> {
  const ticked = ticks.ticked.get();
  const links: (Link | null)[] = [];
  for (let at = 0; at < ticked.length; at += AT_ONCE)
    links.push(
      ...(await Promise.all(
        ticked.slice(at, at + AT_ONCE).map((link) => currentOf(link).catch(nullOn(404))),
      )),
    );
  return links.filter((link) => link !== null);
}

const addedTagsIn =
  (values: Values): Changes =>
  (link) => {
    const added = itemsOf(values.text("tags")).filter((tag) => !link.tags.some(isSameTag(tag)));
    return added.length > 0 ? { tags: [...link.tags, ...added] } : {};
  };

const addTags = (values: Values) => ticks.changeEach(undoableEdit(addedTagsIn(values)));

async function edit(values: Values) {
  if (!["state", "access", "expiry", "fallbackUrl", "removed"].some((name) => values.text(name).trim()))
    throw new Error("Choose something to change.");
  await ticks.changeEach(undoableEdit(bulkChangesIn(values)));
}

async function move(values: Values) {
  const links = await readTicked();
  if (links.length > 0) await handOver(values, links);
  ticks.ticked.set([]);
}

async function tickedNames() {
  const links = await readTicked();
  // With none named, the export would have every link.
  if (links.length === 0) throw new Error("These links have been deleted or moved.");
  return { link: links.map(nameOf) };
}

export function Selection({ shown }: { shown: Link[] }) {
  const mayMove = Object.keys(useRecipients()).length > 0;
  return (
    <ticks.Bar shown={shown}>
      {(some) => (
        <>
          <DialogButton opener="Add tags" title={`Tag ${some}`} submit="Add" onSubmit={addTags}>
            <TagsField required />
            <Forecast read={readTicked} changesIn={addedTagsIn} />
          </DialogButton>
          <DialogButton opener="Edit" title={`Edit ${some}`} submit="Save" onSubmit={edit}>
            <BulkFields />
            <Forecast read={readTicked} changesIn={bulkChangesIn} />
          </DialogButton>
          <QrDownload of={some} which={tickedNames} />
          {mayMove && (
            <DialogButton opener="Move" title={`Move ${some}`} submit="Move" onSubmit={move}>
              <RecipientField />
              <p>Their shared pages end. Only their new owner can move them back.</p>
            </DialogButton>
          )}
          <DialogButton
            opener="Delete"
            title={`Delete ${some}?`}
            submit="Delete"
            danger
            onSubmit={() => ticks.changeEach(undoableDelete())}
          >
            <p>They stop working at once. You can restore them until they are purged.</p>
          </DialogButton>
        </>
      )}
    </ticks.Bar>
  );
}
