import { api, unwrap } from "../api/client";
import { Page } from "../ui/Page";
import { Statistics } from "./Statistics";

export function Overview() {
  return (
    <Page title="Overview">
      <Statistics load={(query) => unwrap(api.GET("/api/stats", { params: { query } }))} />
    </Page>
  );
}
