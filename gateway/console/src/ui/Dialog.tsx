import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Form, type Values } from "./Form";

interface Props {
  opener: string;
  title: string;
  submit: string;
  danger?: boolean;
  onSubmit(values: Values): Promise<unknown>;
  children: ComponentChildren;
}

/** A button that opens a form in a dialog. The browser keeps the focus in, and gives it back. */
export function DialogButton({ opener, title, submit, danger, onSubmit, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  const id = useId();
  return (
    <>
      <button
        type="button"
        class={danger ? "danger" : ""}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        {opener}
      </button>
      {open && (
        <dialog
          aria-labelledby={id}
          onClose={() => setOpen(false)}
          ref={(element) => {
            if (!element || element === dialog.current) return;
            dialog.current = element;
            element.showModal();
          }}
        >
          <h2 id={id}>{title}</h2>
          <Form onSubmit={(values) => onSubmit(values).then(() => dialog.current?.close())}>
            {children}
            <div class="row end">
              <button type="button" onClick={() => dialog.current?.close()}>
                Cancel
              </button>
              <button type="submit" class={danger ? "primary danger" : "primary"}>
                {submit}
              </button>
            </div>
          </Form>
        </dialog>
      )}
    </>
  );
}
