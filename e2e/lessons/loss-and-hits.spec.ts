import { expect, test } from "../support/tabs.ts";

/** For each lesson, each protection: what the page must say with it off, and with it on. */
const OUTCOMES = {
  10: {
    "Never wait for an old position": ["400 ms over UDP", "400 ms over TCP, and for 100 ms over UDP"],
    "Resend what nothing replaces": ["Don't missing", "got both messages"],
  },
  11: {
    "The relay decides": ["Is hit from 9.00 units", "Miss: out of range"],
    "Lag compensation": ["Looks at the present", "Looks back 150 ms"],
    "A limit on backdating": [/Looks back 1\d{3} ms/, "Looks back 500 ms"],
  },
};

test.use({ viewport: { width: 390, height: 720 }, hasTouch: true });

for (const [number, outcomes] of Object.entries(OUTCOMES)) {
  test(`lesson ${number} fails with each protection off, and works with it on`, async ({ page, relay }) => {
    await page.goto(`${relay.url}lessons/#${number}`);
    for (const [name, [whenOff, whenOn]] of Object.entries(outcomes)) {
      const bench = page.getByRole("region", { name, exact: true });
      for (const [verdict, text] of [
        ["Fails.", whenOff],
        ["Works.", whenOn],
      ]) {
        await bench.getByRole("switch").tap();
        await bench.getByRole("slider", { name: "Time", exact: true }).press("End");
        await expect(bench.getByRole("status")).toContainText(verdict);
        await expect(bench).toContainText(text);
      }
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth), "it fits a phone").toBe(390);
  });
}

test("at 320 px, lesson 10 counts milliseconds, and no number or line covers another", async ({ page, relay }) => {
  await page.setViewportSize({ width: 320, height: 720 });
  await page.goto(`${relay.url}lessons/#10`);
  const time = page.getByRole("slider", { name: "Time", exact: true }).first();
  await time.press("End");
  await expect(time).toHaveAttribute("aria-valuetext", "1000 ms");

  const boxesOf = (selector) =>
    page
      .locator(".timeline")
      .first()
      .locator(selector)
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const numbers = await boxesOf(".number");
  const touch = (a, b) => a !== b && a.left < b.right + 3 && b.left < a.right + 3 && Math.abs(a.top - b.top) < 11;
  expect(numbers).toHaveLength(17);
  expect(numbers.filter((a) => numbers.some((b) => touch(a, b)))).toEqual([]);
  const [resend] = await boxesOf(".resend line");
  const others = await boxesOf("g:not(.resend, .row) > .number + line");
  expect(Math.min(...others.map(({ left }) => Math.abs(left - resend.left)))).toBeGreaterThan(3);
});
