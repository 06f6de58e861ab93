import { useContext, useId, useState } from "preact/hooks";
import { FormFaults } from "./Form";

interface Props {
  label: string;
  /** The API's name for it, by which a refusal finds its field. */
  name: string;
  hint?: string;
  initial?: string | number | null;
  required?: boolean;
  /** Values and their labels, which make it a list to choose from. */
  choices?: Record<string, string>;
  type?: "text" | "password" | "number" | "date" | "datetime-local" | "color" | "file" | "lines";
  autocomplete?: string;
  /** Stands in for the label on screen. */
  placeholder?: string;
  inputMode?: "url" | "email";
  /** What else a typed value would do, said before it is sent. */
  warning?(value: string): string | false | undefined;
  suggestions?(value: string): string[];
  onChange?(value: string): void;
  onFocus?(): void;
}

export function Field(props: Props) {
  const { label, hint, initial, choices, type, autocomplete, warning, suggestions, onChange, ...rest } =
    props;
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const fault = useContext(FormFaults)[props.name];
  const caution = typed !== undefined && warning?.(typed);
  const shared = {
    ...rest,
    id,
    "aria-describedby": `${id}-notes`,
    "aria-invalid": !!fault,
    onInput: (event: Event) => setTyped((event.currentTarget as HTMLInputElement).value),
    onChange: (event: Event) => onChange?.((event.currentTarget as HTMLInputElement).value),
  };
  const chosen = choices && (String(initial) in choices ? String(initial) : Object.keys(choices)[0]);
  return (
    <div class="field">
      <label for={id} class={props.placeholder ? "hidden" : ""}>
        {label}
      </label>
      {choices ? (
        <select {...shared}>
          {Object.entries(choices).map(([value, name]) => (
            <option
              key={value}
              value={value}
              ref={(option) => {
                if (option && option.defaultSelected !== (value === chosen))
                  option.defaultSelected = value === chosen;
              }}
            >
              {name}
            </option>
          ))}
        </select>
      ) : type === "lines" ? (
        <textarea {...shared} rows={3} defaultValue={String(initial ?? "")} />
      ) : (
        <input
          {...shared}
          type={(type ?? "text") as "text"}
          step={type === "number" ? "any" : undefined}
          autocomplete={autocomplete ?? "off"}
          autocapitalize="off"
          list={suggestions && `${id}-list`}
          defaultValue={String(initial ?? "").replace(/[\r\n]/g, "")}
        />
      )}
      {suggestions && <Suggestions id={`${id}-list`} values={suggestions(typed ?? String(initial ?? ""))} />}
      <div id={`${id}-notes`} class="notes" aria-live="polite">
        {fault && (
          <small class="fault" role="alert">
            {/^[a-z]/.test(fault) ? `${label} ${fault}.` : fault}
          </small>
        )}
        {caution && <small class="caution">{caution}</small>}
        {hint && <small>{hint}</small>}
      </div>
    </div>
  );
}

export function Suggestions({ id, values }: { id: string; values: string[] }) {
  return (
    <datalist id={id}>
      {values.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}

interface CheckProps {
  label: string;
  name: string;
  initial?: boolean | null;
  onChange?(checked: boolean): void;
}

export function Check({ label, name, initial, onChange }: CheckProps) {
  const fault = useContext(FormFaults)[name];
  return (
    <div>
      <label class="check">
        <input
          type="checkbox"
          name={name}
          defaultChecked={!!initial}
          aria-invalid={!!fault}
          onChange={(event) => onChange?.(event.currentTarget.checked)}
        />
        {label}
      </label>
      {fault && (
        <small class="fault" role="alert">
          {/^[a-z]/.test(fault) ? `This ${fault}.` : fault}
        </small>
      )}
    </div>
  );
}
