import { returnAddress } from "../src/account/returnAddress";
import { expect, inspect, signIn, test, typeCredentials, unique } from "./support";

test("a private link leads through sign-in to its destination, on any domain", async ({
  page,
  admin,
  user,
  site,
}) => {
  const other = `${unique()}.test`;
  await admin.call("PUT", `/api/admin/domains/${other}`, {});
  for (const domain of ["", other]) {
    const { shortUrl } = await user.call("POST", "/api/links", {
      url: `${site}/secret`,
      private: true,
      domain,
      alias: `é${unique()}`,
    });
    expect((await page.goto(`${shortUrl}?from=a%26b#part`)).status()).toBe(401);
    await expect(page.getByRole("main")).not.toContainText("Error");
    if (!domain) await inspect(page, "visitor-private");
    await page.getByRole("link", { name: "Sign in" }).press("Enter");
    await typeCredentials(page, user);
    await expect(page).toHaveURL(`${site}/secret?from=a%26b#part`);
  }
});

test("a password link takes its password in a form", async ({ page, user, site }) => {
  await page.goto(
    (await user.call("POST", "/api/links", { url: `${site}/`, password: "open sesame" })).shortUrl,
  );
  await page.getByLabel("Password").fill("open sesame");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Arrived")).toBeVisible();
});

test("a password form still leads on after the password was removed", async ({
  page,
  request,
  user,
  site,
}) => {
  const { code, shortUrl } = await user.call("POST", "/api/links", {
    url: `${site}/`,
    password: "open sesame",
  });
  await page.goto(shortUrl);
  await user.call("PATCH", `/api/links/${code}`, { password: null });
  await expect.poll(async () => (await request.head(shortUrl, { maxRedirects: 0 })).status()).toBe(302);
  await page.getByLabel("Password").fill("open sesame");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Arrived")).toBeVisible();
});

test("the return address cannot lead elsewhere", async ({ page, user, site, baseURL }) => {
  for (const next of [
    "//site.test/x",
    "/\\site.test/x",
    "/\t/site.test/x",
    "/.//site.test",
    "javascript:alert(1)",
    "/api/export",
    "https://site.test/x",
  ]) {
    expect(returnAddress(next, baseURL), next).toBeUndefined();
  }
  await signIn(page, user, `/app/signin?next=${encodeURIComponent(`${site}/x`)}`);
  await expect(page).toHaveURL("/app/");
});

test("the session is out of reach of scripts and of other sites", async ({ page, user, site, baseURL }) => {
  await signIn(page, user);
  expect(await page.context().cookies()).toMatchObject([{ httpOnly: true, sameSite: "Lax" }]);
  // Another port is the same site, so the browser does send the cookie.
  await page.goto(site.replace("site.test", new URL(baseURL).hostname));
  const reply = page.waitForResponse("**/api/imports");
  await page.evaluate(
    (address) =>
      fetch(address, {
        method: "POST",
        mode: "no-cors",
        credentials: "include",
        body: "https://example.com/",
      }).catch(() => {}),
    `${baseURL}/api/imports`,
  );
  expect((await reply).status()).toBe(403);
});

test("the first load is small, strict, and all from this host", async ({ page, baseURL }) => {
  const reply = await page.goto("/app/");
  await expect(page.getByLabel("Username")).toBeVisible();
  expect(reply.headers()["content-security-policy"]).toContain("default-src 'none'");
  expect(reply.headers()["content-security-policy"]).not.toContain("unsafe");
  const loads = await page.evaluate(() =>
    ["navigation", "resource"].flatMap((type) =>
      performance.getEntriesByType(type).map((entry) => entry.toJSON()),
    ),
  );
  expect(loads.filter(({ name }) => !name.startsWith(baseURL))).toEqual([]);
  const bytes = loads.reduce((sum, load) => sum + load.transferSize, 0);
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThan(150_000);
});
