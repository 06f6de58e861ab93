import { useState } from "preact/hooks";
import type { Link } from "../api/client";
import { api, paramsOf, unwrap } from "../api/client";
import { useLoad } from "../api/queries";
import { Check, Field } from "../ui/Field";
import { Outcome } from "../ui/States";
import { useView } from "../ui/view";
import { QrCode } from "./LinkParts";
import { useDomains } from "./useDomains";

const LEVELS = { "": "Usual", L: "Low", M: "Medium", Q: "Quartile", H: "High" };

const LOOK = ["color", "background", "margin", "level", "logo"];

/** The address holds the look, as it holds any other view. The browser keeps each domain's last good one. */
export function ForPrint({ link }: { link: Link }) {
  const view = useView();
  const lookIn = (query: string) =>
    Object.fromEntries([...new URLSearchParams(query)].filter(([name]) => LOOK.includes(name)));
  const memory = `tinyhop:qr:${link.domain}`;
  const isInAddress = LOOK.some((name) => view.text(name));
  const [remembered, setRemembered] = useState(() =>
    isInAddress ? "" : (localStorage.getItem(memory) ?? ""),
  );
  const look = lookIn(isInAddress ? location.search : remembered);
  const [isOpen, setOpen] = useState(isInAddress);
  const { params } = paramsOf(link);
  // An image that fails cannot say why, so it is asked for first.
  const accepted = useLoad(
    ["qr", link.id, look],
    () =>
      unwrap(
        api.GET("/api/links/{code}/qr", {
          params: { ...params, query: { ...params.query, ...look } },
          parseAs: "text",
        }),
      ).then(() => {
        localStorage.setItem(memory, String(new URLSearchParams(look)));
        return look;
      }),
    { every: false, enabled: isOpen },
  );
  const hasLogo = useDomains()?.find(({ host }) => host === link.domain)?.hasLogo;
  const set = (name: string) => (value: string) => {
    setRemembered("");
    view.set({ ...look, [name]: value.replace("#", "") }, { replace: true });
  };
  return (
    <details class="card" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Style the QR code</summary>
      {isOpen && (
        <div class="summary">
          <div class="stack">
            <div class="grid">
              <Field
                label="Colour"
                name="color"
                type="color"
                initial={`#${look.color ?? "000000"}`}
                onChange={set("color")}
              />
              <Field
                label="Background"
                name="background"
                type="color"
                initial={`#${look.background ?? "ffffff"}`}
                onChange={set("background")}
              />
              <Field
                label="Margin"
                name="margin"
                type="number"
                initial={look.margin ?? 4}
                hint="In the code's own squares."
                onChange={set("margin")}
              />
              <Field
                label="Error correction"
                name="level"
                choices={LEVELS}
                initial={look.level}
                onChange={set("level")}
              />
            </div>
            {hasLogo && (
              <Check
                label="Show the domain's logo"
                name="logo"
                initial={!!look.logo}
                onChange={(on) => set("logo")(on ? "true" : "")}
              />
            )}
            <Outcome error={accepted.error} />
          </div>
          {accepted.data && !accepted.error && <QrCode link={link} look={accepted.data} />}
        </div>
      )}
    </details>
  );
}
