import { useState } from "preact/hooks";

export function Copy({ text, what, primary }: { text: string; what: string; primary?: boolean }) {
  const [label, setLabel] = useState("Copy");
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setLabel("Copied");
      setTimeout(() => setLabel("Copy"), 2000);
    } catch {
      // Browsers keep the clipboard from a page without TLS.
      prompt("Copy this:", text);
    }
  }
  return (
    <button type="button" class={primary ? "primary" : ""} aria-live="polite" onClick={copy}>
      {label}
      <span class="hidden"> {what}</span>
    </button>
  );
}
