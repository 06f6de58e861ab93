import type { Schemas } from "../api/client";
import { fieldName } from "../ui/words";
import { previewWith } from "./upload";

const ANSWERS: Record<string, Record<string, string>> = {
  dateOrder: { dmy: "Day first", mdy: "Month first" },
  hiddenRows: { import: "Import them", skip: "Leave them out" },
  hyperlinks: { text: "The URL that is shown", target: "The one it links to" },
};

function answerTo(option: string, choice: string): string {
  if (option.startsWith("column.")) return choice === "ignore" ? "Ignore it" : fieldName(choice);
  if (option === "separator") return choice === "none" ? "Each line is one URL" : `Split at each ${choice}`;
  return ANSWERS[option]?.[choice] ?? choice;
}

export function Questions({
  questions,
  mayAnswer,
}: {
  questions: Schemas["ImportQuestion"][];
  mayAnswer: boolean;
}) {
  return (
    <>
      <p class="soft" role="status">
        Nothing has been written.{" "}
        {mayAnswer ? "Answer to go on." : "To answer, choose the file or connect again."}
      </p>
      {questions.map(({ option, message, choices }) => (
        <fieldset key={option} class="row" disabled={!mayAnswer}>
          <legend>{message}</legend>
          {choices.map((choice) => (
            <button key={choice} type="button" onClick={() => previewWith({ [option]: choice })}>
              {answerTo(option, choice)}
            </button>
          ))}
        </fieldset>
      ))}
    </>
  );
}
