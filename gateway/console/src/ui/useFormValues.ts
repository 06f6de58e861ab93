import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Values } from "./Values";

/** What the form around an element holds, anew at each keystroke. */
export function useFormValues<T extends HTMLElement>() {
  const anchor = useRef<T>(null);
  const [values, setValues] = useState<Values>();
  useLayoutEffect(() => {
    const form = anchor.current?.closest("form");
    if (!form) return;
    const read = () => setValues(new Values(form));
    read();
    form.addEventListener("input", read);
    return () => form.removeEventListener("input", read);
  }, []);
  return { anchor, values };
}
