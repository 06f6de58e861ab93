import { useState } from "preact/hooks";
import type { Schemas } from "../api/client";
import { count, counted } from "../ui/format";
import type { Range } from "./range";

const FORMATS: Record<Range["interval"], Intl.DateTimeFormatOptions> = {
  hour: { weekday: "short", hour: "numeric", minute: "2-digit" },
  day: { month: "short", day: "numeric" },
  week: { weekday: "short", month: "short", day: "numeric" },
  month: { month: "short", year: "numeric" },
};

/** The least round number that holds a value, and whose half is whole. */
function ceilingOf(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 2)));
  return Math.max(2, [1, 2, 4, 6, 8, 10].map((step) => step * unit).find((top) => top >= value) ?? value);
}

/** To the keyboard and to a screen reader it is a slider over the periods. */
export function Chart({ series, range }: { series: Schemas["Statistics"]["series"]; range: Range }) {
  const { interval, tz: timeZone } = range;
  const [pointed, setPointed] = useState<number>();
  const last = series.length - 1;
  const at = Math.min(pointed ?? last, last);
  const top = ceilingOf(Math.max(...series.map((period) => period.clicks)));
  const label = (index: number) =>
    series[index] &&
    new Date(series[index].time).toLocaleString(undefined, { ...FORMATS[interval], timeZone });
  const visitors = series[at]?.visitors;
  const reading = `${label(at)}: ${counted(series[at]?.clicks ?? 0, "click")}${visitors ? `, ${counted(visitors, "visitor")}` : ""}`;

  function move(event: KeyboardEvent) {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    setPointed(Math.max(0, Math.min(last, to)));
  }

  function point({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    setPointed(Math.max(0, Math.min(last, Math.floor((series.length * (clientX - left)) / width))));
  }

  return (
    <div class="chart">
      <small class="reading">{reading}</small>
      <div class="scale" aria-hidden="true">
        {[top, top / 2, 0].map((value) => (
          <small key={value}>{count(value)}</small>
        ))}
      </div>
      <div
        class="bars"
        role="slider"
        tabIndex={0}
        aria-label={`Clicks by ${interval}`}
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={at}
        aria-valuetext={reading}
        onKeyDown={move}
        onPointerDown={point}
        onPointerMove={point}
        // A finger leaves as soon as it is lifted, and its reading should stay.
        onPointerLeave={(event) => event.pointerType === "mouse" && setPointed(undefined)}
      >
        {series.map((period, index) => (
          <span key={period.time} class={index === pointed ? "pointed" : ""}>
            <i style={{ height: `${(100 * period.clicks) / top}%` }} />
          </span>
        ))}
      </div>
      <div class="row spread periods" aria-hidden="true">
        {[...new Set([0, Math.floor(last / 2), last])].map((index) => (
          <small key={index}>{label(index)}</small>
        ))}
      </div>
    </div>
  );
}
