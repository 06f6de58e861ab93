import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { useAction } from "./loading";
import { Outcome } from "./States";

export class Values {
  private readonly data: FormData;

  constructor(readonly form: HTMLFormElement) {
    this.data = new FormData(form);
  }

  text(name: string): string {
    return String(this.data.get(name) ?? "");
  }

  number(name: string): number | undefined {
    return this.text(name) === "" ? undefined : Number(this.text(name));
  }

  time(name: string): string | undefined {
    return this.text(name) === "" ? undefined : new Date(this.text(name)).toISOString();
  }

  has(name: string): boolean {
    return this.data.has(name);
  }
}

interface FormProps {
  /** The label of the button, unless the children have their own. */
  submit?: string;
  done?: string;
  onSubmit(values: Values): Promise<unknown>;
  children: ComponentChildren;
}

export function Form({ submit, done, onSubmit, children }: FormProps) {
  const action = useAction();
  return (
    <form
      class="stack"
      aria-busy={action.busy}
      onSubmit={(event) => {
        event.preventDefault();
        const values = new Values(event.currentTarget);
        action.run(() => onSubmit(values), done);
      }}
    >
      {children}
      <Outcome {...action} />
      {submit && (
        <div>
          <button type="submit" class="primary">
            {submit}
          </button>
        </div>
      )}
    </form>
  );
}

interface FieldProps {
  label: string;
  name: string;
  hint?: string;
  initial?: string | number | null;
  required?: boolean;
  /** Values and their labels, which make it a list to choose from. */
  choices?: Record<string, string>;
  type?: "text" | "password" | "number" | "date" | "datetime-local" | "search";
  autocomplete?: string;
  onChange?(value: string): void;
}

export function Field({
  label,
  hint,
  initial,
  choices,
  type = "text",
  autocomplete = "off",
  onChange,
  ...rest
}: FieldProps) {
  const id = useId();
  const shared = { ...rest, id, "aria-describedby": hint && `${id}-hint` };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {choices ? (
        <select {...shared} onChange={(event) => onChange?.(event.currentTarget.value)}>
          {Object.entries(choices).map(([value, name]) => (
            <option
              key={value}
              value={value}
              ref={(option) => {
                if (option) option.defaultSelected = value === String(initial);
              }}
            >
              {name}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          type={type as "text"}
          step={type === "number" ? "any" : undefined}
          autocomplete={autocomplete}
          autocapitalize="off"
          defaultValue={String(initial ?? "")}
          onChange={(event) => onChange?.(event.currentTarget.value)}
        />
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Check({ label, name, initial }: { label: string; name: string; initial?: boolean | null }) {
  return (
    <label class="check">
      <input type="checkbox" name={name} defaultChecked={!!initial} />
      {label}
    </label>
  );
}
