import http from "node:http";
import { promisify } from "node:util";
import { ShlinkApiClient } from "@shlinkio/shlink-js-sdk";
import { FetchHttpClient } from "@shlinkio/shlink-js-sdk/fetch";
import Yourls from "node-yourls";
import { expect, test, unique, visit } from "../journeys/support";

const keyOf = async (user, scope = "write") =>
  (await user.call("POST", "/api/keys", { name: "Peer", scope })).key;
const clientOf = (baseUrl, apiKey) => new ShlinkApiClient(new FetchHttpClient(), { baseUrl, apiKey });
const refusal = (type, more = {}) => ({ type: `https://shlink.io/api/error/${type}`, ...more });

test("Shlink's SDK makes, finds, pages and edits links", async ({ user, baseURL, request }) => {
  const shlink = clientOf(baseURL, await keyOf(user));
  const slug = `${unique()}/deep`;
  const deep = { shortCode: slug };
  const first = await shlink.createShortUrl({
    longUrl: "https://example.com/c",
    customSlug: slug,
    tags: ["a", "b"],
    title: "Zebra",
  });
  expect(first).toMatchObject({ shortUrl: `${baseURL}/${slug}`, domain: null, meta: { validUntil: null } });
  const second = await shlink.createShortUrl({ longUrl: "https://example.com/a", tags: ["a"], maxVisits: 1 });
  const third = await shlink.createShortUrl({ longUrl: "https://example.com/b" });
  expect(await shlink.createShortUrl({ longUrl: third.longUrl, findIfExists: true })).toEqual(third);
  await visit(request, user, second.shortCode, 1);

  const codes = async (params) => (await shlink.listShortUrls(params)).data.map((link) => link.shortCode);
  const [one, two, three] = [first, second, third].map((link) => link.shortCode);
  expect(await codes({})).toEqual([three, two, one]);
  expect(await codes({ orderBy: { field: "longUrl", dir: "ASC" } })).toEqual([two, three, one]);
  expect((await codes({ orderBy: { field: "visits", dir: "DESC" } }))[0]).toBe(two);
  expect(await codes({ tags: ["a", "b"] })).toEqual([two, one]);
  expect(await codes({ tags: ["a", "b"], tagsMode: "all" })).toEqual([one]);
  expect(await codes({ excludeTags: ["a", "b"], excludeTagsMode: "all" })).toEqual([three, two]);
  expect(await codes({ searchTerm: "zeb", domain: "DEFAULT" })).toEqual([one]);
  expect(await codes({ excludeMaxVisitsReached: true, excludePastValidUntil: true })).toEqual([three, one]);
  expect(await codes({ endDate: "2020-01-01T00:00:00+02:00" })).toEqual([]);
  expect(await shlink.listShortUrls({ page: "2", itemsPerPage: 2 })).toMatchObject({
    data: [deep],
    pagination: { currentPage: 2, pagesCount: 2, totalItems: 3 },
  });

  const validUntil = `${new Date().getFullYear() + 2}-01-01T00:00:00Z`;
  expect(await shlink.updateShortUrl(deep, { validUntil, title: null, forwardQuery: false })).toMatchObject({
    title: null,
    tags: ["a", "b"],
    forwardQuery: false,
    meta: { validUntil },
  });
  expect((await shlink.updateShortUrl(deep, { validUntil: null })).meta.validUntil).toBeNull();

  const conditions = [
    { type: "device", matchKey: null, matchValue: "android" },
    { type: "query-param", matchKey: "from", matchValue: "mail" },
  ];
  const rules = await shlink.setShortUrlRedirectRules(deep, {
    redirectRules: [{ longUrl: "https://example.com/app", conditions }],
  });
  expect(rules).toEqual({
    defaultLongUrl: first.longUrl,
    redirectRules: [{ longUrl: "https://example.com/app", priority: 1, conditions }],
  });
  expect(await shlink.getShortUrlRedirectRules(deep)).toEqual(rules);
  const headers = { "User-Agent": "Mozilla/5.0 (Linux; Android 14) Chrome/140.0 Mobile Safari/537.36" };
  expect((await request.get(`/${slug}?from=mail`, { headers, maxRedirects: 0 })).headers().location).toBe(
    "https://example.com/app",
  );
  expect((await shlink.getShortUrl(deep)).hasRedirectRules).toBe(true);

  await expect(shlink.createShortUrl({ longUrl: first.longUrl, customSlug: slug })).rejects.toMatchObject(
    refusal("non-unique-slug", { status: 400, customSlug: slug }),
  );
  await expect(shlink.createShortUrl({ longUrl: "javascript:1" })).rejects.toMatchObject(
    refusal("invalid-data", { status: 400, invalidElements: ["longUrl"] }),
  );
  await expect(shlink.createShortUrl({ longUrl: first.longUrl, shortCodeLength: 3 })).rejects.toMatchObject({
    invalidElements: ["shortCodeLength"],
  });
  const city = [
    { longUrl: first.longUrl, conditions: [{ type: "geolocation-city-name", matchValue: "Oslo" }] },
  ];
  await expect(shlink.setShortUrlRedirectRules(deep, { redirectRules: city })).rejects.toMatchObject({
    invalidElements: ["redirectRules"],
  });
  await shlink.deleteShortUrl(deep);
  await expect(shlink.getShortUrl(deep)).rejects.toMatchObject(refusal("short-url-not-found", deep));
});

test("Shlink's SDK reads visits, tags and domains, within the key's rights", async ({
  user,
  baseURL,
  request,
}) => {
  const shlink = clientOf(baseURL, await keyOf(user));
  const link = await shlink.createShortUrl({ longUrl: "https://example.com/", tags: ["old", "other"] });
  await visit(request, user, link.shortCode, 3);
  await visit(request, user, (await shlink.createShortUrl({ longUrl: "https://example.com/" })).shortCode, 1);

  expect(await shlink.getVisitsOverview()).toMatchObject({
    nonOrphanVisits: { total: 4 },
    orphanVisits: { total: 0 },
  });
  expect(await shlink.getShortUrlVisits(link, { page: 2, itemsPerPage: 2 })).toMatchObject({
    data: [{ visitedUrl: link.shortUrl, potentialBot: false }],
    pagination: { totalItems: 3 },
  });
  expect((await shlink.getTagVisits("old")).data).toHaveLength(3);
  expect((await shlink.getDomainVisits("DEFAULT")).data).toHaveLength(4);
  expect((await shlink.getNonOrphanVisits({ excludeBots: true })).data).toHaveLength(4);
  expect((await shlink.getNonOrphanVisits({ endDate: "2020-01-01T00:00:00Z" })).data).toEqual([]);
  expect((await shlink.getOrphanVisits()).data).toEqual([]);
  expect(await shlink.deleteOrphanVisits()).toEqual({ deletedVisits: 0 });
  await expect(shlink.getTagVisits("none")).rejects.toMatchObject(refusal("tag-not-found", { tag: "none" }));
  await expect(shlink.getDomainVisits("none.test")).rejects.toMatchObject(refusal("domain-not-found"));

  await expect(shlink.editTag({ oldName: "old", newName: "other" })).rejects.toMatchObject(
    refusal("tag-conflict"),
  );
  await shlink.editTag({ oldName: "old", newName: "new" });
  await shlink.deleteTags(["other", "none"]);
  expect((await shlink.listTags()).data).toEqual(["new"]);
  expect((await shlink.tagsStats()).data).toMatchObject([
    { tag: "new", shortUrlsCount: 1, visitsSummary: { total: 3 } },
  ]);

  expect(await shlink.deleteShortUrlVisits(link)).toEqual({ deletedVisits: 3 });
  expect((await shlink.getShortUrlVisits(link)).data).toEqual([]);
  expect(
    (await shlink.createShortUrl({ longUrl: "https://example.com/5", shortCodeLength: 5 })).shortCode,
  ).toHaveLength(5);

  expect((await shlink.listDomains()).data[0]).toMatchObject({ domain: "localhost", isDefault: true });
  await expect(
    shlink.editDomainRedirects({ domain: "localhost", baseUrlRedirect: link.longUrl }),
  ).rejects.toMatchObject({ status: 403 });
  expect((await shlink.health()).status).toBe("pass");
  await expect(shlink.mercureInfo()).rejects.toMatchObject(refusal("mercure-not-configured"));
  await expect(clientOf(baseURL, "wrong").listTags()).rejects.toMatchObject(refusal("invalid-api-key"));
  await expect(clientOf(baseURL, await keyOf(user, "read")).deleteShortUrl(link)).rejects.toMatchObject({
    status: 403,
  });
});

test("a YOURLS client shortens, expands and reads statistics", async ({ user, baseURL, request }) => {
  // The client cannot be given a port.
  http.globalAgent.defaultPort = Number(new URL(baseURL).port);
  const client = new Yourls("localhost", await keyOf(user));
  const call = (name, ...given) => promisify(client[name]).call(client, ...given);

  const made = await call("shorten", "https://example.com/y?a=1&b=2", "A title");
  expect(made).toMatchObject({ status: "success", title: "A title" });
  await visit(request, user, made.url.keyword, 2);
  expect(await call("shorten", made.url.url, "Again")).toMatchObject({
    code: "error:url",
    shorturl: made.shorturl,
  });
  const keyword = unique();
  expect((await call("vanity", "https://example.com/v", keyword)).shorturl).toBe(`${baseURL}/${keyword}`);
  expect((await call("expand", made.shorturl)).longurl).toBe(made.url.url);
  expect((await call("urlstats", made.url.keyword)).link.clicks).toBe(2);
});
