import { defineConfig } from "@playwright/test";

// ConsoleTest, in tests/system, starts the stack and sets these variables.
export default defineConfig({
  testDir: "journeys",
  // The others need what SingleSignOnTest, PeerApisTest, MailTest, MovingInTest and StaffLinksTest set up.
  projects: [
    {
      name: "plain",
      testIgnore: /(provider|invited|mail|pull|staff)\.spec/,
      outputDir: "test-results/plain",
    },
    { name: "provider", testMatch: /provider\.spec/, outputDir: "test-results/provider" },
    { name: "invited", testMatch: /invited\.spec/, outputDir: "test-results/invited" },
    { name: "pull", testMatch: /pull\.spec/, outputDir: "test-results/pull" },
    { name: "staff", testMatch: /staff\.spec/, outputDir: "test-results/staff" },
    { name: "peers", testDir: "peers", outputDir: "test-results/peers" },
    { name: "mail", testMatch: /mail\.spec/, outputDir: "test-results/mail" },
  ],
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    baseURL: process.env.CONSOLE_ADDRESS,
    locale: "en-GB",
    timezoneId: "Asia/Kolkata",
    actionTimeout: 15_000,
    permissions: ["clipboard-read", "clipboard-write"],
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CONSOLE_BROWSER,
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
      ],
    },
  },
});
