import { button, expect, inspect, signIn, submitDialog, test, typeCredentials, unique } from "./support";

test("an address is confirmed, and a forgotten password reset through it", async ({
  page,
  admin,
  request,
}) => {
  const account = { username: unique(), password: crypto.randomUUID() };
  const address = `${account.username}@example.org`;
  async function openLinkTo(name) {
    const newest = async () =>
      (await request.get(`${process.env.CONSOLE_MAILPIT}/view/latest.txt?query=to:${address}`)).text();
    await expect.poll(newest).toContain(`/app/${name}#`);
    await page.goto("about:blank");
    await page.goto((await newest()).match(/http\S+/)[0]);
  }
  await admin.call("POST", "/api/admin/users", account);

  await signIn(page, account, "/app/settings");
  await submitDialog(
    page,
    button(page, "Add an address"),
    { "Mail address": address, "Current password": account.password },
    "Save",
  );
  await openLinkTo("confirm");
  await button(page, "Confirm").click();
  await expect(page.getByText("Your address is confirmed.")).toBeVisible();
  await page.goto("/app/settings");
  await expect(page.getByText("Confirmed", { exact: true })).toBeVisible();
  await button(page, "Sign out").click();

  await page.getByRole("link", { name: "Forgot your password?" }).click();
  await page.getByLabel("Username or mail address").fill(address.toUpperCase());
  await button(page, "Send a link").click();
  await expect(page.getByText("a link is on its way")).toBeVisible();
  await inspect(page, "reset");
  await openLinkTo("reset");
  await page.getByLabel("New password").fill("a new password");
  await button(page, "Set password").click();
  await expect(page.getByText("Your password is changed.")).toBeVisible();
  await expect(button(page, "Sign up")).toHaveCount(0);
  await typeCredentials(page, { ...account, password: "a new password" });
  await expect(button(page, "Sign out")).toBeVisible();
});
