import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";

interface Props {
  title: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ title, actions, children, site = "Tinyhop" }: Props & { site?: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = site ? `${title} · ${site}` : title;
  }, [title, site]);
  useEffect(() => {
    // The keyboard goes on from the new page, as it would after a page load.
    const first = heading.current
      ?.closest("main, .gate")
      ?.querySelector<HTMLElement>(".shorten input, .gate input");
    (first ?? heading.current)?.focus({ preventScroll: true });
  }, []);
  return (
    <>
      <div class="row spread">
        <h1 class="clamp" ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </>
  );
}

export function Card({ title, actions, children }: Props) {
  const id = useId();
  return (
    <section class="card stack" aria-labelledby={id}>
      <div class="row spread">
        <h2 id={id}>{title}</h2>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
