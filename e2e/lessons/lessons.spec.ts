import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { CATALOG } from "../../course/catalog.ts";
import { startRelay } from "../support/relay-process.ts";
import { expect, test } from "../support/tabs.ts";
import { translatePage } from "../support/translate.ts";

/** For each lesson, each protection: what the page must say with it off, and with it on. */
const OUTCOMES = [
  {
    "Both ends use the same words": ['no message is called "Walk"', "Bo saw Ada enter, walk to the same spot"],
    "One route for each click": [/took 2\d\d messages and 5,\d{3} bytes/, /took 1 message and \d\d bytes/],
  },
  { "A length before each message": ["me;héllo \uFFFD ✗", "Say;me;héllo 👋 ✓"] },
  { "One byte order at both ends": ["513 bytes", "got all 3 messages"] },
  { "Never read past the write index": ["Say;me;pay 9 ✗ again", "Say;me;pay 1 ✓"] },
  {
    "A write queue": ["got 1 of 5 messages", "got all 5 messages"],
    "Batch it yourself, with Nagle off": ["took 130 ms", "took 30 ms"],
    "Finish, then close": [/RST.*Leave;me missing/, /ends in TIME_WAIT.*FIN.*Leave;me ✓/],
  },
  { "Release only when it is sent": ["Cy heard “the pin: 4417”", "nothing from the other"] },
  {
    Prediction: [/move 5\d\d ms after/, /move 1?\d ms after/],
    "A shared clock": [/was 2\.\d\d units/, /was 0\.0\d units/],
    Smoothing: [/was 2\.\d\d units/, /was 0\.\d\d units/],
    Reconciliation: [/was 3\.\d\d units/, /was 0\.0\d units/],
  },
  {
    Heartbeats: ["Ada never noticed", /and reconnected.*attempt 1/],
    "Keep it, count it, resend the rest": ["pay #3 missing", "got all 5 messages"],
  },
  { "Batch, wait and coalesce": ["unacknowledged ones hold Say × 256", "600 of 600 reliable messages"] },
];

const benchOf = (page, protection) => page.getByRole("region", { name: protection, exact: true });
const timeOf = (bench) => bench.getByRole("slider", { name: "Time", exact: true });

test.describe("served by the relay", () => {
  let host: Awaited<ReturnType<typeof startRelay>>;
  let complaints: unknown[];

  test.beforeAll(async () => {
    host = await startRelay();
  });
  test.afterAll(() => host.stop());

  // A breach of the content security policy shows only as a console error.
  test.beforeEach(({ page }) => {
    complaints = [];
    page.on("pageerror", (error) => complaints.push(error));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  });
  test.afterEach(() => expect(complaints).toEqual([]));

  test("each lesson fails with each protection off, and works with it on", async ({ page }) => {
    await page.setViewportSize({ width: 360, height: 700 });
    for (const [index, outcomes] of OUTCOMES.entries()) {
      await page.goto(`${host.url}lessons/#${index + 1}`);
      await expect(page.locator("main h1")).toHaveText(CATALOG[index].title);
      await expect(page.getByRole("switch")).toHaveCount(Object.keys(outcomes).length);
      for (const [protection, [whenOff, whenOn]] of Object.entries(outcomes)) {
        const bench = benchOf(page, protection);
        await bench.getByRole("switch").setChecked(false);
        await timeOf(bench).press("End");
        await expect(bench.getByRole("status")).toContainText("Fails.");
        await expect(bench).toContainText(whenOff);
        await bench.getByRole("switch").setChecked(true);
        await timeOf(bench).press("End");
        await expect(bench.getByRole("status")).toContainText("Works.");
        await expect(bench).toContainText(whenOn);
      }
      await expect(page.locator("figure").last()).toContainText(`exercises/${index + 1}-`);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), "it fits a phone").toBe(360);
    }
  });

  test("lesson 12 counts a crowd's bytes, and shows snapshots with and without interpolation", async ({ page }) => {
    await page.goto(`${host.url}lessons/#12`);
    const crowd = benchOf(page, "Interest management");
    await timeOf(crowd).press("End");
    await crowd.getByRole("radio", { name: "80" }).check();
    await expect(crowd).toContainText(/Fails\..*To all 80 players2\d\d kB\/s/);
    await crowd.getByRole("switch").click();
    await expect(crowd).toContainText(/Works\..*To all 80 players5\d(\.\d)? kB\/s/);

    const snapshots = benchOf(page, "Interpolation");
    await timeOf(snapshots).press("End");
    await expect(snapshots).toContainText("moved smoothly, 450 ms in the past");
    await snapshots.getByRole("switch").click();
    await expect(snapshots).toContainText("jumped 1.00 units");
  });

  test("a keyboard alone opens a lesson and works its controls", async ({ page }) => {
    const { keyboard } = page;
    const tabTo = async (target) => {
      await expect(target).toBeVisible();
      for (let presses = 0; presses < 30; presses++) {
        if (await target.evaluate((element) => element === document.activeElement)) break;
        await keyboard.press("Tab");
      }
      await expect(target).toBeFocused();
    };
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(`${host.url}lessons`);
    await tabTo(page.getByRole("link", { name: /Glued and split packets.*three messages/ }));
    await keyboard.press("Enter");
    await tabTo(page.getByRole("switch"));
    await keyboard.press("Space");
    await keyboard.press("Tab");
    await keyboard.press("ArrowRight");
    await expect(page.getByRole("radio", { name: "Fixed length" })).toBeChecked();
    await tabTo(page.getByRole("button", { name: "Step" }));
    await keyboard.press("Enter");
    await expect(page.getByRole("region").getByRole("status")).toHaveText("Write 1 puts 16 bytes into the stream.");
    await tabTo(timeOf(page));
    await keyboard.press("End");
    await expect(page.getByRole("region").getByRole("status")).toContainText("got 2 of 3 messages intact");
  });

  test("an experiment plays by itself, pauses, and runs at a fifth of the speed in slow motion", async ({ page }) => {
    await page.clock.install();
    await page.goto(`${host.url}lessons/#4`);
    const seconds = async () => Number.parseFloat(await timeOf(page).getAttribute("aria-valuetext"));
    const secondsPlayedInTwo = async () => {
      const before = await seconds();
      await page.clock.runFor(2000);
      return (await seconds()) - before;
    };
    await expect.poll(seconds).toBeGreaterThan(0);
    await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
    expect(await secondsPlayedInTwo()).toBeCloseTo(2, 0);
    await page.getByRole("button", { name: "Slow motion" }).press("Enter");
    expect(await secondsPlayedInTwo()).toBeCloseTo(0.4, 0);
    await page.getByRole("button", { name: "Pause" }).press("Enter");
    expect(await secondsPlayedInTwo()).toBe(0);
  });

  test("Back and reload return to the reading position", async ({ page }) => {
    await page.goto(`${host.url}lessons/#5`);
    const heading = page.getByRole("heading", { name: "Nagle's algorithm" });
    await heading.evaluate((element) => element.scrollIntoView());
    await page.getByRole("link", { name: /^Next/ }).dispatchEvent("click");
    await expect(page.getByRole("heading", { name: "Rooms and the packet pool" })).toBeInViewport();
    await page.goBack();
    await expect(heading).toBeInViewport();
    await page.reload();
    await expect(heading).toBeInViewport();
  });

  test("scrolling while the next lesson loads does not move that lesson's start", async ({ page }) => {
    await page.clock.install();
    await page.goto(`${host.url}lessons/#5`);
    await page.getByRole("heading", { name: "Nagle's algorithm" }).evaluate((element) => element.scrollIntoView());
    const loader = new EventEmitter();
    const released = once(loader, "release");
    await page.route("**/*.js", (route) => released.then(() => route.continue()));
    await page.getByRole("link", { name: /^Next/ }).dispatchEvent("click");
    await page.evaluate(() => dispatchEvent(new Event("scroll")));
    await page.clock.runFor(200);
    loader.emit("release");
    await expect(page.getByRole("heading", { name: "Rooms and the packet pool" })).toBeInViewport();
  });

  test("the way back to the game keeps the relay, the room and the name", async ({ page }) => {
    const query = "?relay=example.org&room=cellar&name=Ada";
    await page.goto(`${host.url}lessons${query}`);
    await page.getByRole("link", { name: /^2 Glued/ }).click();
    await expect(page.getByRole("switch")).toBeVisible();
    await expect(page.getByRole("link", { name: "Play the game" })).toHaveJSProperty("href", host.url + query);
  });

  test("a translated lesson stays live, and its frames and code stay as they are", async ({ page }) => {
    await page.goto(`${host.url}lessons/#4`);
    const bench = benchOf(page, "Never read past the write index");
    // Home alone would not pause a run that is still at its start.
    await timeOf(bench).press("End");
    await timeOf(bench).press("Home");
    await translatePage(page);
    await bench.getByRole("button", { name: "Step" }).dblclick();
    await expect(bench.getByRole("status")).toHaveText(/^«The prefix says 12.*»“Say;me;pay 9”«.»$/);
    await timeOf(bench).press("End");
    await expect(bench.getByRole("status")).toContainText("«The reader got all 3 messages");
    await expect(bench.getByRole("listitem").last()).toHaveText("Say;me;thanks a lot «✓»");
    await expect(page.locator(":is(.strip, .source, code) font")).toHaveCount(0);
  });

  test("lesson 9 waits for Play before each burst", async ({ page }) => {
    await page.goto(`${host.url}lessons/#9`);
    await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
    await timeOf(page).press("End");
    await page.getByRole("radio", { name: "One actor", exact: true }).check();
    await expect(page.locator(".caption")).toHaveText("Press Play or Step.");
  });

  test.describe("on a phone", () => {
    test.use({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });

    test("a finger reaches both lengths at which the wrong byte order works", async ({ page }) => {
      await page.goto(`${host.url}lessons/#3`);
      await page.getByRole("switch").tap();
      const slider = page.getByRole("slider", { name: /^Each message has/ });
      for (const wanted of [257, 514]) {
        await slider.tap({ position: { x: 8 + (174 * (wanted - 8)) / 592, y: 20 } });
        const error = Number(await slider.inputValue()) - wanted;
        const button = page.getByRole("button", { name: `${error > 0 ? "Less" : "More"}: Each message has` });
        for (let taps = 0; taps < Math.abs(error); taps++) await button.tap();
        await expect(slider).toHaveValue(String(wanted));
        await timeOf(page).press("End");
        await expect(page.locator(".caption")).toContainText("Works.");
      }
    });

    test("the task is beside its switch, and Step and its caption stay in view of a tall drawing", async ({ page }) => {
      await page.goto(`${host.url}lessons/#6`);
      await expect(page.getByRole("switch")).toBeInViewport({ ratio: 1 });
      await expect(page.locator(".try")).toBeInViewport({ ratio: 1 });
      await page.getByText("Eve", { exact: true }).scrollIntoViewIfNeeded();
      await expect(page.getByRole("button", { name: "Step" })).toBeInViewport({ ratio: 1 });
      await expect(page.locator(".caption")).toBeInViewport({ ratio: 1 });
    });
  });

  test("a destination is picked by pointer or by arrow keys", async ({ page }) => {
    await page.goto(`${host.url}lessons/#1`);
    const picker = page.getByRole("button", { name: /destination/ });
    await picker.click({ position: { x: 5, y: 5 } });
    await expect(picker.locator(".ring")).toHaveAttribute("cx", "-11.5");
    await picker.press("ArrowDown");
    await expect(picker.locator(".ring")).toHaveAttribute("cy", "-3.5");
  });

  test("the figures without a switch answer their controls", async ({ page }) => {
    await page.goto(`${host.url}lessons/#4`);
    const playground = benchOf(page, "A ByteArray to play with");
    await playground.getByRole("button", { name: "readU16()" }).click();
    await expect(playground).toContainText("OverReadError");
    await playground.getByRole("button", { name: "writeUtf8" }).dblclick();
    await expect(playground).toContainText("grew from 8 to 16");

    await page.getByRole("link", { name: "3", exact: true }).click();
    await expect(benchOf(page, "Long frames")).toContainText("a four-byte count follows");
    await page.getByRole("button", { name: "Less: The map" }).click();
    await expect(benchOf(page, "Long frames")).toContainText(/255 × 255 cells.*21 \+ 254 × 256 = 65,045/);

    await page.getByRole("link", { name: "5", exact: true }).click();
    await page.getByRole("slider", { name: "Moves in one write" }).fill("3");
    await expect(benchOf(page, "The four layers")).toContainText("Headers are 50%");
  });
});

/** Collects the text of every script and style sheet that a browser context loads. */
function codeLoadedBy(context) {
  const bodies = [];
  context.on("response", (response) => /\.(js|css)$/.test(response.url()) && bodies.push(response.text()));
  return async () => (await Promise.all(bodies)).join("\n");
}

test("the game loads no lesson code", async ({ context, openTab }) => {
  const loaded = codeLoadedBy(context);
  await openTab("Ada");
  const code = await loaded();
  expect(code).toContain("Welcome");
  for (const sign of ["Glued and split packets", "Stand-in", "Slow motion", ".ladder"])
    expect(code).not.toContain(sign);
});

test("a static host serves the lessons under a sub-path, each only when it is opened", async ({ context, page }) => {
  const files = sirv("dist/web");
  const server = createServer((request, response) => {
    const [, path] = request.url.split("/course/week-3");
    if (path) files(Object.assign(request, { url: path }), response);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    const loaded = codeLoadedBy(context);
    await page.goto(`http://127.0.0.1:${server.address().port}/course/week-3/lessons/`);
    await expect(page.getByRole("listitem")).toHaveCount(CATALOG.length);
    expect(await loaded()).not.toContain("Stand-in");

    await page.getByRole("link", { name: /^8 Disconnects/ }).click();
    const bench = benchOf(page, "Heartbeats");
    await timeOf(bench).press("End");
    await expect(bench).toContainText("and reconnected");
    expect(await loaded()).toContain("Stand-in: a bare socket");
    expect(await loaded()).not.toContain("Unreal");
  } finally {
    server.close().closeAllConnections();
  }
});
