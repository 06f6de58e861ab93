import { ChoiceFilter } from "../ui/Filters";
import { TIME_ZONES } from "../ui/format";
import { useView } from "../ui/view";
import { INTERVALS, RANGES, rangeIn } from "./range";

export function RangePicker() {
  const view = useView();
  const range = rangeIn(view);
  const date = (name: "from" | "to", label: string) => (
    <input
      type="date"
      aria-label={label}
      ref={(input) => {
        // A refresh must not put the old date back over one that is being typed.
        if (input && input !== document.activeElement) input.value = range[name] ?? "";
      }}
      onChange={({ currentTarget: { value } }) =>
        value >= "1000" && view.set({ from: range.from, to: range.to, [name]: value }, { replace: true })
      }
    />
  );
  return (
    <>
      <ChoiceFilter name="range" label="Range" choices={RANGES} usual="month" />
      {range.to && date("from", "From")}
      {range.to && date("to", "To")}
      <ChoiceFilter name="by" label="Bars" choices={INTERVALS} />
      <ChoiceFilter
        name="tz"
        label="Time zone"
        choices={{ [range.tz]: range.tz, ...TIME_ZONES }}
        usual={range.tz}
      />
    </>
  );
}
