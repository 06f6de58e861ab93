import { api, type Schemas, unwrap } from "../api/client";
import type { operations } from "../api/schema";

export type ImportOptions = NonNullable<operations["startImport"]["parameters"]["query"]>;

const POLL_PAUSE = 400;
const MOST_FAILED_POLLS = 50;

/** Sends the file, and passes on each report until the last. */
export async function runImport(
  file: File,
  query: ImportOptions,
  onReport: (report: Schemas["Import"]) => void,
) {
  const { id } = await unwrap(
    api.POST("/api/imports", {
      params: { query },
      body: "",
      bodySerializer: () => file,
      headers: { "Content-Type": "text/plain" },
    }),
  );
  for (let failures = 0; ; ) {
    await new Promise((resolve) => setTimeout(resolve, POLL_PAUSE));
    try {
      const report = await unwrap(api.GET("/api/imports/{id}", { params: { path: { id } } }));
      onReport(report);
      if (report.state !== "running") return;
      failures = 0;
    } catch (error) {
      // The import goes on, whatever happens to one poll.
      if (++failures === MOST_FAILED_POLLS) throw error;
    }
  }
}
