import { build } from "../support/build.ts";
import { start } from "../support/process.ts";
import { whenListening } from "../support/relay-process.ts";
import { test as base, entered, expect, namesIn, playerIn } from "../support/tabs.ts";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async relay({}, use) {
    const env = { ...process.env, PORT: "0" };
    const relay = await whenListening(start(process.execPath, ["--import", "tsx", "examples/brawl/relay.ts"], { env }));
    await use(relay);
    await relay.stop();
  },
});

test.beforeAll(() => build({ root: "examples/brawl", logLevel: "warn" }));

const tagIn = (page, name) => page.locator(".tag", { hasText: name });
const scoresIn = (page) => page.getByRole("list", { name: "Scores" });

test("a click on a name starts a fight, whose score a reload keeps and a copied tab does not", async ({ openTab }) => {
  const ada = await openTab("Ada");
  const bo = await openTab("Bo");
  await expect.poll(() => namesIn(ada)).toEqual(["Ada", "Bo"]);
  await expect.poll(() => ada.evaluate(() => wirewalk.game.state.walkers.get("npc1")?.name)).toBe("Grump");
  // Out of the monster's way, so that it cannot take the point.
  await expect(async () => {
    await ada.evaluate(() => wirewalk.game.walkTo({ x: -2, z: 24 }));
    await bo.evaluate(() => wirewalk.game.walkTo({ x: 2, z: 24 }));
    for (const name of ["Ada", "Bo"]) expect((await playerIn(ada, name)).z).toBeGreaterThan(22);
  }).toPass();

  const health = tagIn(bo, "Bo").locator(".health");
  await bo.getByRole("button", { name: "Inspector" }).click();
  const healthBefore = await health.getAttribute("data-health");
  await expect(async () => {
    const { x, y, width, height } = await tagIn(ada, "Bo").locator(".name").boundingBox();
    await ada.mouse.click(x + width / 2, y + height / 2);
    await expect(health).not.toHaveAttribute("data-health", healthBefore, { timeout: 3000 });
  }).toPass();
  const [bannerBox] = await Promise.all([
    bo.locator(".down").boundingBox(),
    expect(bo.locator(".down")).toHaveText(/You are down\s*Back in [123]/),
  ]);
  expect(bannerBox, "beside the inspector").toEqual(await bo.locator("body > main").boundingBox());
  for (const tab of [ada, bo]) await expect(scoresIn(tab)).toHaveText(/Ada 1\s*Bo 0/);
  await expect(bo.getByText("You are down")).toBeHidden();
  await bo.close();

  await ada.reload();
  await expect(scoresIn(ada)).toHaveText(/^Ada 1$/);

  // Like a duplicated tab, a window that a page opens starts with a copy of its sessionStorage.
  const [cy] = await Promise.all([ada.waitForEvent("popup"), ada.evaluate(() => void open("?name=Cy&quality=low"))]);
  await entered(cy);
  await expect(scoresIn(cy)).toHaveText(/^Ada 1\s*Cy 0$/);

  async function expectPanelsAboveTheFight(width, height) {
    await cy.setViewportSize({ width, height });
    const panels = await cy.locator(".module-panels").boundingBox();
    expect(panels.y + panels.height, `${width} wide`).toBeLessThan(height / 3);
  }
  // The game areas of two windows with the inspector open, of a phone, and of side by side.
  await expectPanelsAboveTheFight(716, 720);
  await expectPanelsAboveTheFight(504, 600);
  await cy.getByRole("button", { name: "Players" }).click();
  await expectPanelsAboveTheFight(390, 700);
  await cy.goto(`${cy.url()}&embed`);
  await expect(scoresIn(cy)).toBeVisible();
  await expectPanelsAboveTheFight(430, 280);
});

test("the brawl's own rules also run in the browser", async ({ openTab }) => {
  const ada = await openTab("Ada", { relay: "browser" });
  await expect(ada.getByText("Only this browser's tabs can join")).toBeVisible();
  await expect(tagIn(ada, "Grump")).toHaveCount(1);
  await expect(scoresIn(ada)).toContainText("Ada");
});
