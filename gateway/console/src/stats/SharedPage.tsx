import { useState } from "preact/hooks";
import { ApiError, addressOf, api, unwrap } from "../api/client";
import { withoutScheme } from "../ui/format";
import { Page } from "../ui/Page";
import type { Range } from "./range";
import { Statistics } from "./Statistics";

const UNTITLED = "Shared statistics";

/** Statistics for someone with no account. The token is after the #. */
export function SharedPage() {
  const token = location.hash.slice(1) || "none";
  const [title, setTitle] = useState(UNTITLED);

  async function load(query: Range) {
    const stats = await unwrap(api.GET("/api/shared/{token}", { params: { path: { token }, query } })).catch(
      (error) => {
        if (error instanceof ApiError && error.status === 404) setTitle(UNTITLED);
        throw error;
      },
    );
    setTitle(
      stats.tag
        ? `The tag ${stats.tag}`
        : stats.shortUrl
          ? withoutScheme(stats.shortUrl)
          : "A protected link",
    );
    return stats;
  }

  return (
    <main class="stack loose">
      <Page title={title}>
        <Statistics
          subject={token}
          isShared
          compares
          load={load}
          csvAt={(query) => addressOf("/api/shared/{token}", { token, ...query })}
        />
      </Page>
    </main>
  );
}
