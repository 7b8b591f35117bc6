import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";

const AXE_SOURCE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");

/** Runs axe-core on the page as it is now, iframes included. A failure names each element and what is wrong with it. */
export async function expectAccessible(page: Page): Promise<void> {
  // A frame keeps its copy, because loading axe-core costs more than running it.
  for (const frame of page.frames()) if (!(await frame.evaluate("'axe' in window"))) await frame.evaluate(AXE_SOURCE);
  const violations = await page.evaluate(async () => {
    const options = { resultTypes: ["violations"], rules: { "target-size": { enabled: true } } };
    return (await axe.run(options)).violations;
  });
  const problems = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target.join(" ")}: ${failureSummary}`),
  );
  expect(problems).toEqual([]);
}

/**
 * Forced colours, such as Windows' contrast themes, remove backgrounds and shadows, and axe-core does not notice.
 * This checks that `control` still looks different after `change`, which chooses it or switches it.
 */
export async function expectChangeShowsInForcedColors(control: Locator, change: () => Promise<unknown>): Promise<void> {
  const page = control.page();
  async function picture(): Promise<string> {
    // A focus ring or a hover would make any control look different.
    await control.evaluate(({ ownerDocument }) => (ownerDocument.activeElement as HTMLElement | null)?.blur());
    await page.mouse.move(0, 0);
    return (await control.screenshot({ animations: "disabled" })).toString("base64");
  }
  await page.emulateMedia({ forcedColors: "active" });
  const before = await picture();
  await change();
  await expect.poll(async () => (await picture()) !== before, "the change shows in forced colours").toBe(true);
  await page.emulateMedia({ forcedColors: null });
}
