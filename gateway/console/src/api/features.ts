import { api, unwrap } from "./client";
import { useLoad } from "./queries";

/** What the installation has set up. Nothing, until that is known. */
export const useFeatures = () =>
  useLoad(["features"], () => unwrap(api.GET("/api/features")), { every: 60_000 }).data ?? {
    countries: false,
    s3: false,
    staffDomains: [],
  };
