import { expect, test } from "../support/tabs.ts";
import { button, editorOf, open, outcomeOf, solution, write } from "./editor-page.ts";

const KEY = "wirewalk.exercise.2-framing";
const stored = (page) => page.evaluate((key) => localStorage.getItem(key), KEY);

test("a second tab follows the first, and so does a page that comes back from the cache", async ({
  context,
  relay,
}) => {
  const [first, second] = [await context.newPage(), await context.newPage()];
  for (const page of [first, second]) await open(page, `${relay.url}lessons/#2`);
  await write(first, "// my answer");
  await expect(editorOf(second)).toHaveText("// my answer");
  await editorOf(second).press("ControlOrMeta+End");
  await second.keyboard.type(", and more");
  await expect(editorOf(first)).toHaveText("// my answer, and more");
  expect(await stored(first)).toBe("// my answer, and more");

  // Playwright turns that cache off. A page's own write gives it no storage event either.
  await second.evaluate((key) => {
    localStorage.setItem(key, "// written meanwhile");
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
  }, KEY);
  await expect(editorOf(second)).toHaveText("// written meanwhile");
});

test("Undo reset lasts through a reload, more typing and a second Reset", async ({ page, relay }) => {
  await open(page, `${relay.url}lessons/#2`);
  for (const text of ["// first", "// second"]) {
    await write(page, text);
    await button(page, "Reset").click();
    await expect(editorOf(page)).toContainText("TODO");
  }
  await page.reload();
  await open(page, `${relay.url}lessons/#2`);
  await write(page, "// third");
  for (const text of ["// second", "// first", "// third"]) {
    await button(page, "Undo reset").click();
    await expect(editorOf(page)).toHaveText(text);
  }
});

test("with storage blocked, work outlasts a visit to the next lesson, and leaving asks first", async ({
  page,
  relay,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    });
  });
  await open(page, `${relay.url}lessons/#2`);
  await write(page, "// my answer");
  await expect(page.getByRole("alert")).toContainText("cannot keep your work");
  await page.getByRole("link", { name: /^Next/ }).click();
  await expect(page.getByRole("heading", { name: "Byte order", exact: true })).toBeVisible();
  await page.goBack();
  await expect(page.locator(".exercise")).toContainText("// my answer");

  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe("beforeunload");
  await dialog.accept();
});

test("with storage full, Reset leaves the stored answer, and saving resumes once there is room", async ({
  page,
  relay,
}) => {
  await open(page, `${relay.url}lessons/#2`);
  await write(page, "// my answer");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {}
    }
  });
  await button(page, "Reset").click();
  await expect(page.getByRole("alert")).toContainText("cannot keep your work");
  expect(await stored(page)).toBe("// my answer");

  await page.evaluate(() => localStorage.removeItem("filler"));
  await write(page, "// a new answer");
  await expect(page.getByText("Your work is kept")).toBeVisible();
  expect(await stored(page)).toBe("// a new answer");
});

test("an answer that version 0.1 stored opens whole, and is still right", async ({ page, relay }) => {
  const answer = `// 张伟 👋\n${solution("6-rooms").replace(/".*packet-pool.ts"/, '"../shared/reliability/packet-pool.ts"')}`;
  await page.addInitScript((text) => localStorage.setItem("wirewalk.exercise.6-rooms", text), answer);
  await open(page, `${relay.url}lessons/#6`);
  await expect(page.locator(".cm-line")).toHaveText(answer.split("\n"));
  await button(page, "Check").click();
  await expect(outcomeOf(page)).toContainText("Solved");
});

test("on a phone, the editor loads after a reload at the bottom of a long exercise", async ({ page, relay }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await open(page, `${relay.url}lessons/#12`);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await page.waitForFunction(() => history.state?.topPixels < -600);
  await page.reload();
  await expect(editorOf(page)).toBeInViewport();
});
