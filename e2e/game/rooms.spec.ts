import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { encode } from "uqr";
import { test as base, entered, expect, namesIn, nextFrame } from "../support/tabs.ts";
import { witness } from "./helpers.ts";

const test = base.extend({
  /** A host that knows nothing of Wirewalk, with the built page under a sub-path. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async staticHost({}, use) {
    const files = sirv("dist/web");
    const host = { url: "", headers: {} };
    const server = createServer((request, response) => {
      if (!request.url.startsWith("/games/walk/")) return response.writeHead(404).end();
      request.url = request.url.slice("/games/walk".length);
      files(request, response.setHeaders(new Headers(host.headers)));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    host.url = `http://127.0.0.1:${server.address().port}/games/walk/`;
    await use(host);
    server.close().closeAllConnections();
  },
});

const roomIs = (page, name) => expect(page.getByRole("heading", { level: 1 })).toHaveText(name);

test("rooms can be listed, matched, made and named, and your name goes with you", async ({ openTab, relay }) => {
  const sizes = { full: 10, busy: 3, quiet: 1 };
  for (const [room, size] of Object.entries(sizes)) {
    await Promise.all(Array.from({ length: size }, (_, n) => witness(relay.url, `Extra ${n}`, room)));
  }
  const ada = await openTab("Ada");
  const press = (name) => ada.getByRole("button", { name, exact: true }).click();
  await press("Rooms");
  await expect(ada.getByRole("dialog").getByRole("link").first()).toHaveText("full10 players");
  await press("Quick match");
  await roomIs(ada, "busy");
  await expect(ada).toHaveTitle("busy · Wirewalk");
  await expect.poll(() => namesIn(ada)).toEqual(["Ada", "Extra 0", "Extra 1", "Extra 2"]);

  await press("Rooms");
  await press("New room");
  await roomIs(ada, /^[a-z]+-\d{4}$/);
  await expect.poll(() => namesIn(ada)).toEqual(["Ada"]);

  await press("Rooms");
  await ada.getByLabel("Room name").fill("a;b");
  await expect(ada.getByRole("dialog")).toContainText('cannot hold ";"');
  await ada.getByLabel("Room name").fill("5B  & co ");
  await press("Go");
  await roomIs(ada, "5b & co");
});

test("nothing in Rooms reloads the page unless it leads to another room", async ({ openTab }) => {
  const ada = await openTab("Ada");
  const sheet = ada.getByRole("dialog");
  await ada.evaluate(() => Object.assign(window, { isSamePage: true }));
  await ada.getByRole("button", { name: "Rooms" }).dblclick();
  await ada.getByRole("button", { name: "Quick match" }).click();
  await expect(sheet.getByRole("alert")).toContainText("Nobody to match");
  await sheet.getByRole("link", { name: "lobby" }).click();
  await expect(sheet).toBeHidden();

  await ada.getByRole("button", { name: "Rooms" }).click();
  await ada.getByLabel("Room name").fill("LOB");
  await ada.keyboard.press("Enter");
  await expect(sheet).toBeHidden();
  expect(await ada.evaluate(() => [window.isSamePage, wirewalk.id])).toEqual([true, "1"]);

  // The browser reports a closed dialog only with the next animation frame, and a quick key can come before that.
  await ada.getByRole("button", { name: "Rooms" }).click();
  await ada.getByRole("button", { name: "Share" }).evaluate((button) => {
    document.querySelector("dialog").close();
    button.click();
  });
  await nextFrame(ada);
  await expect(sheet, "the next sheet stays open").toContainText("npm run class");
});

test("Enter joins the room that a search finds, even before the list has come", async ({ openTab, relay }) => {
  await witness(relay.url, "Bo", "orchard-1234");
  const ada = await openTab("Ada");
  const asked = new Promise((resolve) => ada.route("**/rooms", resolve, { times: 1 }));
  await ada.getByRole("button", { name: "Rooms" }).click();
  await ada.getByLabel("Room name").fill("orch");
  await ada.keyboard.press("Enter");
  await (await asked).continue();
  await roomIs(ada, "orchard-1234");

  await ada.getByRole("button", { name: "Rooms" }).click();
  await ada.getByLabel("Room name").fill("orch");
  await ada.getByRole("button", { name: "Make a room named orch" }).click();
  await roomIs(ada, "orch");
});

test("a name that starts with a dot is called private, before you go and when you are there", async ({ openTab }) => {
  const ada = await openTab("Ada");
  await ada.getByRole("button", { name: "Rooms" }).click();
  await ada.getByLabel("Room name").fill(".net");
  await expect(ada.getByLabel("Room name")).toHaveAccessibleDescription(/private room/);
  await ada.keyboard.press("Enter");
  await roomIs(ada, ".net");
  await expect(ada.getByRole("region", { name: "Room" })).toContainText("Private");
});

test("a new private room is in no list, and its address lets a friend in", async ({ openTab, relay }) => {
  const ada = await openTab("Ada");
  const asked = new Promise((resolve) => ada.route("**/rooms", resolve, { times: 1 }));
  await ada.getByRole("button", { name: "Rooms" }).click();
  const button = ada.getByRole("button", { name: "New private room" });
  const place = await button.boundingBox();
  await (await asked).continue();
  await expect(ada.getByRole("link", { name: "lobby" })).toBeVisible();
  expect(await button.boundingBox(), "the list moves no button from under the pointer").toEqual(place);
  await button.click();
  await roomIs(ada, /^\.\w{20}$/);
  await ada.getByRole("button", { name: "Share" }).click();
  const room = new URL(await ada.getByLabel("Address").inputValue()).searchParams.get("room");
  await witness(relay.url, "Friend", room);
  await expect.poll(() => namesIn(ada)).toEqual(["Ada", "Friend"]);
  expect(await (await fetch(`${relay.url}rooms`)).text()).not.toContain(room);
});

test("sharing from a relay that only this computer can reach says how to open it up", async ({ openTab }) => {
  const ada = await openTab("Ada");
  await ada.getByRole("button", { name: "Share" }).click();
  await expect(ada.getByRole("dialog")).toContainText("npm run class");
  await expect(ada.getByRole("img", { name: "QR code" })).toBeHidden();
});

test("sharing from localhost gives the relay's network address, and fetches the QR code only then", async ({
  openTab,
}) => {
  const ada = await openTab("Ada", { room: "5b" });
  await ada.route("**/info", (route) => route.fulfill({ json: { lanUrl: "http://192.0.2.7:8080/" } }));
  await Promise.all([ada.waitForRequest(/assets\/.*\.js/), ada.getByRole("button", { name: "Share" }).click()]);
  const invitation = "http://192.0.2.7:8080/?room=5b";
  await expect(ada.getByLabel("Address")).toHaveValue(invitation);

  const { data } = encode(invitation, { border: 3 });
  const path = ada.getByRole("img", { name: "QR code" }).locator("path");
  const isDark = (shape, rows) =>
    rows.map((row, y) => row.map((_, x) => shape.isPointInFill({ x: x + 0.5, y: y + 0.5 })));
  await expect.poll(() => path.evaluate(isDark, data)).toEqual(data);
});

test("over plain http, with no clipboard API, the address can still be copied", async ({
  playwright,
  launchOptions,
  relay,
}) => {
  const args = [...launchOptions.args, "--host-resolver-rules=MAP classroom.local 127.0.0.1", "--no-proxy-server"];
  const browser = await playwright.chromium.launch({ ...launchOptions, args });
  const ada = await browser.newPage();
  await ada.goto(`http://classroom.local:${relay.port}/?name=Ada&quality=low`);
  await entered(ada);
  expect(await ada.evaluate(() => navigator.clipboard)).toBeUndefined();
  await ada.getByRole("button", { name: "Share" }).click();
  await ada.getByRole("button", { name: "Copy" }).click();
  await ada.keyboard.press("Escape");
  await ada.getByLabel("Say something").press("ControlOrMeta+V");
  await expect(ada.getByLabel("Say something")).toHaveValue(`http://classroom.local:${relay.port}/?room=lobby`);
  await browser.close();
});

test.describe("from a static host", () => {
  test.use({ relayFlags: "--allow-origin *" });

  test("the page joins the relay that ?relay= names, and lists its rooms", async ({ page, relay, staticHost }) => {
    await witness(relay.url);
    await page.goto(`${staticHost.url}?name=Ada&quality=low&relay=${relay.url}`);
    await entered(page);
    await expect.poll(() => namesIn(page)).toEqual(["Ada", "Witness"]);
    const lessons = `${staticHost.url}lessons/?${new URLSearchParams({ quality: "low", relay: relay.url })}`;
    await expect(page.getByRole("link", { name: "Lessons" })).toHaveAttribute("href", lessons);
    await page.getByRole("button", { name: "Rooms" }).click();
    await expect(page.getByRole("dialog").getByRole("link")).toHaveText(["lobby2 players"]);
  });

  test("a policy that forbids the relay is named as the cause", async ({ page, relay, staticHost }) => {
    staticHost.headers = { "Content-Security-Policy": "connect-src 'self'" };
    await page.goto(`${staticHost.url}?room=5b&relay=${relay.url}`);
    await expect(page.getByRole("alertdialog")).toContainText("content security policy");
    await expect(page.getByRole("link", { name: "Open the game there" })).toHaveAttribute(
      "href",
      `${relay.url}?room=5b`,
    );
  });
});

test("an address that cannot be joined says why", async ({ page, relay }) => {
  await page.goto(`${relay.url}?room=a;b`);
  await expect(page.getByRole("alertdialog")).toContainText('A room name cannot hold ";"');
  await page.goto(`${relay.url}?relay=ftp://127.0.0.1`);
  await expect(page.getByRole("alertdialog")).toContainText("is not a relay's address");
});
