import { useState } from "preact/hooks";

export function FileChoice({ chosen, onChoose }: { chosen?: File; onChoose(file: File): void }) {
  const [hovered, setHovered] = useState(false);
  const choose = (file?: File) => file && onChoose(file);
  return (
    <label
      class={hovered ? "drop hovered" : "drop"}
      onDragLeave={() => setHovered(false)}
      onDragOver={(event) => {
        event.preventDefault();
        setHovered(true);
      }}
      onDrop={(event) => {
        event.preventDefault();
        setHovered(false);
        choose(event.dataTransfer?.files[0]);
      }}
    >
      <input
        class="hidden"
        type="file"
        onChange={({ currentTarget: input }) => {
          choose(input.files?.[0]);
          input.value = "";
        }}
      />
      <strong>{chosen?.name ?? "Drop a file here, or choose one"}</strong>
      <span class="soft">You get a preview first.</span>
    </label>
  );
}
