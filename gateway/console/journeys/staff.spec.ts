import { button, expect, inspect, signIn, test, typeCredentials, unique } from "./support";

test("a staff domain is set up, and a misspelt go-link leads to a new one", async ({
  page,
  admin,
  site,
  baseURL,
}) => {
  const host = `${unique()}.test`;
  const origin = baseURL.replace("localhost", host);
  await signIn(page, admin, "/app/admin/domains");
  await button(page, "Add a domain").click();
  await page.getByLabel("Host", { exact: true }).fill(host);
  await page.getByText("Staff links and allowed hosts").click();
  await page.getByLabel("For staff only").check();
  await button(page, "Add").click();
  await expect(page.getByRole("row", { name: host })).toContainText("Staff only");
  await admin.call("POST", "/api/links", {
    url: `${site}/pay`,
    alias: "payroll",
    domain: host,
    title: "Payslips",
  });

  await page.goto(`${origin}/payrol`);
  await typeCredentials(page, admin);
  await expect(page.getByRole("heading", { name: `There is no ${host}/payrol` })).toBeVisible();
  await expect(page.getByRole("row", { name: /payroll Payslips/ })).toContainText(admin.username);
  await inspect(page, "directory-missing");
  await page.getByRole("link", { name: "Create it" }).click();
  await expect(page.getByLabel("Domain")).toHaveValue(host);
  await page.getByLabel("Long URL").fill(`${site}/new`);
  await button(page, "Shorten").click();
  await expect(page.getByRole("link", { name: `${origin}/payrol`, exact: true })).toBeVisible();

  await page.goto(origin);
  await expect(page.locator("link[rel=search]")).toBeAttached();
  await page.getByLabel("Search").fill("payslips");
  await expect(page.getByRole("row")).toHaveCount(2);
  await page.getByRole("link", { name: "payroll" }).click();
  await expect(page).toHaveURL(`${site}/pay`);
});
