import type { Link } from "../api/client";
import { editorOf } from "../links/editing";
import { Outward } from "../links/LinkParts";
import { DialogButton } from "../ui/Dialog";
import { Card } from "../ui/Page";
import { Table } from "../ui/Table";
import { conditionsInWords } from "./conditions";
import { RulesEditor, rulesIn } from "./RulesEditor";
import { SplitEditor, splitIn } from "./SplitEditor";
import { TryVisitor } from "./TryVisitor";
export function Destinations({ link, mayWrite }: { link: Link; mayWrite: boolean }) {
  const save = editorOf(link);
  const [rules, split] = [link.rules ?? [], link.split ?? []];
  const whole = split.reduce((sum, share) => sum + share.weight, 0);
  const rows = [
    ...rules.map(({ when, url }, place) => ({ who: `${place + 1}. ${conditionsInWords(when)}`, url })),
    ...(split.length > 0
      ? split.map(({ url, weight }) => ({
          who: `${(weight / whole).toLocaleString(undefined, { style: "percent" })} of ${rules.length > 0 ? "the others" : "visitors"}`,
          url,
        }))
      : [{ who: "Everyone else", url: link.url }]),
  ];
  const actions = mayWrite && (
    <>
      <DialogButton
        opener="Rules"
        title="Rules"
        submit="Save"
        onSubmit={(values) => save({ rules: rulesIn(values) })}
      >
        <RulesEditor link={link} />
      </DialogButton>
      <DialogButton
        opener="Split"
        title="Split"
        submit="Save"
        onSubmit={(values) => save({ split: splitIn(values) })}
      >
        <SplitEditor link={link} />
      </DialogButton>
    </>
  );
  return (
    <Card title="Where visitors go" actions={actions}>
      {rules.length + split.length === 0 ? (
        <p class="soft">
          All go to the destination. Rules can send some elsewhere, such as to each phone's app store.
        </p>
      ) : (
        <Table
          rows={rows}
          columns={{ Who: (row) => row.who, Where: (row) => <Outward class="clamp" href={row.url} /> }}
        />
      )}
      {rules.length > 0 && (
        <form>
          <TryVisitor link={link} />
        </form>
      )}
    </Card>
  );
}
