import type { ComponentChildren } from "preact";
import type { Loaded, Pages } from "./loading";

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <svg viewBox="0 0 104 44" aria-hidden="true">
        <circle cx="7" cy="37" r="5" fill="currentColor" />
        <path d="M13 26C28 -4 72 -4 88 25" stroke-dasharray="0 8" />
        <circle cx="95" cy="37" r="5" />
      </svg>
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Outcome({ error, done }: { error?: string; done?: string }) {
  return (
    <>
      {error && (
        <p class="notice bad" role="alert">
          {error}
        </p>
      )}
      <p class={done ? "notice" : "hidden"} role="status">
        {done}
      </p>
    </>
  );
}

export function Await<T>({ of, children }: { of: Loaded<T>; children: (data: T) => ComponentChildren }) {
  if (of.error) {
    return (
      <div class="notice bad row spread" role="alert">
        {of.error}
        <button type="button" onClick={of.reload}>
          Try again
        </button>
      </div>
    );
  }
  if (of.data === undefined) {
    return (
      <div class="skeleton" role="status" aria-label="Loading" aria-busy="true">
        <i />
        <i />
        <i />
      </div>
    );
  }
  return (
    <div class="stack" aria-busy={of.busy}>
      {children(of.data)}
    </div>
  );
}

export function Pager({ of }: { of: Pages<unknown> }) {
  if (!of.previous && !of.next) return null;
  // Not `disabled`, which would take the focus away at the last page.
  return (
    <div class="row spread">
      <button type="button" aria-disabled={!of.previous} onClick={of.previous}>
        Previous
      </button>
      <span class="soft" role="status">
        Page {of.number}
      </span>
      <button type="button" aria-disabled={!of.next} onClick={of.next}>
        Next
      </button>
    </div>
  );
}
