import { useState } from "preact/hooks";
import type { Link, Schemas } from "../api/client";
import { useFeatures } from "../api/features";
import { Field } from "../ui/Field";
import type { Values } from "../ui/Values";
import { conditionOf, conditionText, isTime, KINDS, type Kind, kindsIn } from "./conditions";
import { TryVisitor } from "./TryVisitor";
import { useRows } from "./useRows";

type Rule = Schemas["Rule"];

const STORES: Rule[] = [
  { when: { systems: ["iOS"] }, url: "" },
  { when: { systems: ["Android"] }, url: "" },
];

export function rulesIn(values: Values): Rule[] {
  const rules: Rule[] = [];
  for (let place = 0; values.has(`rules[${place}].url`); place++) {
    const nameFor = (kind: Kind) => `rules[${place}].when.${kind}`;
    const kinds = (Object.keys(KINDS) as Kind[]).filter((kind) => values.text(nameFor(kind)).trim());
    rules.push({
      url: values.text(`rules[${place}].url`).trim(),
      when: Object.fromEntries(kinds.map((kind) => [kind, conditionOf(kind, values.text(nameFor(kind)))])),
    });
  }
  return rules;
}

function RuleFields({ rule, place }: { rule: Rule; place: number }) {
  const [kinds, setKinds] = useState(kindsIn(rule.when));
  const { countries } = useFeatures();
  const others = Object.entries(KINDS).filter(
    ([kind]) => !kinds.includes(kind as Kind) && (countries || kind !== "countries"),
  );
  const store = { iOS: "The app's page in the App Store.", Android: "The app's page in Google Play." }[
    rule.url ? "" : String(rule.when.systems)
  ];
  return (
    <div class="grid">
      {kinds.map((kind) => (
        <Field
          key={kind}
          label={KINDS[kind].label}
          name={`rules[${place}].when.${kind}`}
          hint={
            kind === "countries" && !countries
              ? "Countries are not set up here, so this never holds."
              : KINDS[kind].hint
          }
          type={isTime(kind) ? "datetime-local" : "text"}
          initial={conditionText(rule.when, kind)}
          suggestions={KINDS[kind].names && (() => KINDS[kind].names ?? [])}
        />
      ))}
      <Field
        key={kinds.length}
        label="Add a condition"
        name={`rules[${place}].when`}
        choices={{ "": "Choose", ...Object.fromEntries(others.map(([kind, { label }]) => [kind, label])) }}
        onChange={(kind) => kind && setKinds([...kinds, kind as Kind])}
      />
      <Field
        label="Leads to"
        name={`rules[${place}].url`}
        inputMode="url"
        initial={rule.url}
        hint={store}
        required
      />
    </div>
  );
}

export function RulesEditor({ link }: { link: Link }) {
  const { rows, add, remove, raise } = useRows(link.rules ?? []);
  return (
    <>
      <p class="soft">The first rule whose conditions all hold wins. Empty a condition to take it away.</p>
      {rows.map(({ key, value }, place) => (
        <fieldset key={key} class="stack part" aria-label={`Rule ${place + 1}`}>
          <div class="row spread">
            <h3>Rule {place + 1}</h3>
            <span class="row">
              {place > 0 && (
                <button type="button" onClick={() => raise(place)}>
                  Move up
                </button>
              )}
              <button type="button" onClick={() => remove(place)}>
                Remove
              </button>
            </span>
          </div>
          <RuleFields rule={value} place={place} />
        </fieldset>
      ))}
      <div class="row">
        <button type="button" onClick={() => add({ when: {}, url: "" })}>
          Add a rule
        </button>
        <button type="button" onClick={() => add(...STORES)}>
          App Store and Google Play
        </button>
      </div>
      {rows.length > 0 && <TryVisitor link={link} draftIn={rulesIn} />}
    </>
  );
}
