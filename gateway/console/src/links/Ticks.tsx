import type { ComponentChildren } from "preact";
import { nullOn } from "../api/client";
import { counted } from "../ui/format";
import { teamStore } from "../ui/store";
import { messageOf } from "../ui/words";
import { type LinkRef, refOf } from "./editing";

const AT_ONCE = 5;

const isSame = (one: LinkRef, other: LinkRef) => one.id === other.id;

/** The links that are ticked in one list. They stay so across its pages and filters, and a reload. */
export function tickedLinks(list: string) {
  const ticked = teamStore<LinkRef[]>([], `ticks:${list}`);

  function tick(links: LinkRef[], on: boolean) {
    const others = ticked.get().filter((link) => !links.some((other) => isSame(link, other)));
    ticked.set(on ? [...others, ...links.map(refOf)] : others);
  }

  /** The links that fail stay ticked, for another try. One that is gone needs no change. */
  async function changeEach(change: (link: LinkRef) => Promise<unknown>) {
    const waiting = [...ticked.get()];
    const failures: unknown[] = [];
    async function work() {
      for (let link = waiting.pop(); link; link = waiting.pop()) {
        try {
          await change(link).catch(nullOn(404));
          tick([link], false);
        } catch (error) {
          failures.push(error);
        }
      }
    }
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    if (failures.length > 0)
      throw new Error(`${counted(failures.length, "link")} stayed as before. ${messageOf(failures[0])}`);
  }

  function Tick({ link }: { link: LinkRef }) {
    return (
      <input
        type="checkbox"
        aria-label={`Select ${link.domain}/${link.code}`}
        checked={ticked.useValue().some((other) => isSame(link, other))}
        onChange={(event) => tick([link], event.currentTarget.checked)}
      />
    );
  }

  /** Its child gets the words for how many are ticked, and gives the buttons that act on them. */
  function Bar({ shown, children }: { shown: LinkRef[]; children(some: string): ComponentChildren }) {
    const all = ticked.useValue();
    const here = shown.filter((link) => all.some((other) => isSame(link, other))).length;
    return (
      <div class="row selection">
        <label class="check">
          <input
            type="checkbox"
            checked={here === shown.length}
            onChange={(event) => tick(shown, event.currentTarget.checked)}
          />
          Select this page
        </label>
        {all.length > 0 && (
          <>
            <span role="status">
              {all.length} selected{all.length > here && `, ${all.length - here} not on this page`}
            </span>
            <button type="button" onClick={() => ticked.set([])}>
              Clear
            </button>
            {children(counted(all.length, "link"))}
          </>
        )}
      </div>
    );
  }

  return { Tick, Bar, changeEach, ticked };
}
