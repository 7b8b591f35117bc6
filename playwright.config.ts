import { availableParallelism } from "node:os";
import { defineConfig } from "@playwright/test";
import { keepCertificatesForNpm } from "./e2e/support/certificates.ts";
import { CHROMIUM_ARGS, findChromium, findHeadlessChromium } from "./e2e/support/chromium.ts";

keepCertificatesForNpm();

// The headless shell has no window to watch. The workers get this process's variables, but not its flags.
if (process.argv.some((word) => ["--headed", "--debug", "--ui"].includes(word))) process.env.CHROMIUM = findChromium();

/** These build or install a whole project. They start first, so that no core is idle at the end. */
const LONG_FILES = ["tutorial/*.spec.ts", "hosting/{install,dev,elsewhere}.spec.ts", "e2e/steps.spec.ts"];

/** A test's tabs share one process, and they are closed too soon to repay the work of V8's optimizing compilers. */
const SHORT_LIVED_TABS = ["--process-per-site", "--js-flags=--no-turbofan --no-maglev --liftoff-only"];

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  projects: [
    { name: "long", testMatch: LONG_FILES, workers: 3 },
    { name: "short", testIgnore: LONG_FILES },
  ],
  // Most tests wait for a walk or an outage, so even two cores have room for six files at a time.
  workers: Math.max(6, availableParallelism() >> 1),
  // The built relay is loaded as it is.
  build: { external: ["**/dist/node/**"] },
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 900, height: 600 },
    launchOptions: { executablePath: findHeadlessChromium(), args: [...CHROMIUM_ARGS, ...SHORT_LIVED_TABS] },
  },
});
