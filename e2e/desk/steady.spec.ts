/** What the desk and its students see while things change around them: players come and go, or the relay restarts. */

import { test } from "../hosting/browser.ts";
import { player, wirewalk } from "../hosting/stage.ts";
import { expectAccessible } from "../support/accessibility.ts";
import { freePort } from "../support/free-port.ts";
import { whenListening } from "../support/relay-process.ts";
import { entered, expect, namesIn } from "../support/tabs.ts";

const KEY = "a key for the tests";
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const bannerOf = (page) => page.getByRole("complementary", { name: "From the teacher" });

async function startRelay(port?) {
  return whenListening(
    wirewalk(["--port", port ?? (await freePort()), "--teacher"], {
      env: { ...process.env, WIREWALK_TEACHER_KEY: KEY },
    }),
  );
}

async function open(context, url) {
  const page = await context.newPage();
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(url);
  return page;
}

async function program(relay, name, ...texts) {
  const client = await player(relay);
  client.send(`Profile;me;0;${name}`, ...texts);
  return client;
}

function order(relay, body, query = "") {
  const headers = { Authorization: `Bearer ${encodeURIComponent(KEY)}` };
  return fetch(`${relay.url}teacher/order${query}`, { method: "POST", headers, body });
}

test("rows stay under the pointer and say so, and a double click acts once", async ({ context, join: _ }) => {
  const relay = await startRelay();
  const [cy, ada] = [await program(relay, "Cy", "Say;me;rude"), await program(relay, "Ada")];
  await program(relay, "Bo");
  const desk = await open(context, `${relay.url}teacher/#${KEY}`);
  const rows = desk.locator(".player");
  const chat = desk.getByRole("region", { name: "Recent chat" }).getByRole("listitem");
  const sign = desk.getByText("Paused while you point at it");

  await button(desk, "Mute #2 Ada").hover();
  cy.send("Profile;me;0;Ada", "Leave;me");
  await expect(sign).toBeVisible();
  await expect(rows).toHaveText([/#1.*left/, /#2 Ada/, /#3 Bo/]);
  await expectAccessible(desk);
  for (const clickCount of [1, 2]) {
    await desk.mouse.down({ clickCount });
    await desk.mouse.up({ clickCount });
    await expect(button(desk, "Unmute #2 Ada")).toBeVisible();
  }
  // Orders are carried out in turn, so a second Mute would have come before this one.
  await button(desk, "Mute #3 Bo").click();
  await expect(rows.getByText("Unmute")).toHaveCount(2);
  await button(desk, "Unmute #2 Ada").click();

  await chat.hover();
  await expect(rows).toHaveCount(2);
  ada.send("Say;me;not me");
  await expect(sign).toBeVisible();
  await expect(chat).toHaveText(["#1 Cy lobby rude"]);
  await desk.mouse.move(0, 0);
  await expect(chat).toHaveText(["#2 Ada lobby not me", "#1 Cy lobby rude"]);

  await rows.getByText("Ada", { exact: true }).click();
  const place = await button(desk, "Remove").boundingBox();
  ada.send("Say;me;a new line");
  await expect(desk.getByRole("dialog")).toContainText("a new line");
  expect(await button(desk, "Remove").boundingBox()).toEqual(place);
  await desk.keyboard.press("Escape");

  for (const secret of ["a", "b", "c"]) {
    const body = JSON.stringify({ secret: secret.repeat(16), name: "Ada", results: {} });
    await fetch(`${relay.url}teacher/progress`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
    });
  }
  await button(desk, "Who is stuck").click();
  await button(desk, "Forget Ada (2)").dblclick({ delay: 100 });
  await expect(button(desk, "Forget Ada (2)")).toHaveText("Gone");
  await desk.mouse.move(0, 0);
  await expect(desk.getByRole("rowheader")).toHaveText(["Ada", "Ada (2)", "Solved"]);
});

test("after a restart the lessons share again, and the desk keeps nothing of the old run", async ({
  context,
  join: _,
}) => {
  let relay = await startRelay();
  await program(relay, "Bo", "Say;me;old");
  const desk = await open(context, `${relay.url}teacher/#${KEY}`);
  const [lesson, otherTab] = [
    await open(context, `${relay.url}lessons/#3`),
    await open(context, `${relay.url}lessons/#4`),
  ];
  await lesson.getByLabel("Your name, for the teacher").fill("王芳");
  await button(lesson, "Share progress").dblclick();
  await expect(button(otherTab, "Stop sharing")).toBeVisible();
  const { runId } = await (await order(relay, "Announce;Eyes to the front")).json();
  await expect(bannerOf(lesson)).toBeInViewport();
  await expect(bannerOf(lesson)).toContainText("Eyes to the front");
  await button(desk, "Clear the chat").click();
  await expect(desk.locator(".cleared")).toHaveCount(1);
  await desk.locator(".player").getByText("Bo").click();

  await relay.stop();
  await expect(lesson.getByText("The teacher's desk cannot be updated")).toBeVisible();
  relay = await startRelay(relay.port);
  await program(relay, "Ada", "Say;me;new");
  expect((await order(relay, "Remove;1;1", `?run=${runId}`)).status).toBe(409);
  await expect(desk.getByRole("region", { name: "Recent chat" })).toContainText("Ada lobby new");
  await expect(desk.locator("dialog, .cleared")).toHaveCount(0);
  await expect(bannerOf(lesson)).toHaveCount(0);
  await button(desk, "Who is stuck").click();
  await expect(desk.getByRole("row", { name: "王芳" })).toBeVisible();

  await button(otherTab, "Stop sharing").click();
  await expect(button(lesson, "Share progress")).toBeVisible();
  await expect(desk.getByText("Nobody is sharing yet")).toBeVisible();
});

test("a relay that cannot be reached for a while costs nothing that was typed or chosen", async ({
  context,
  join: _,
}) => {
  const relay = await startRelay();
  const desk = await open(context, `${relay.url}teacher/#${KEY}`);
  const draft = desk.getByLabel("A line for every screen");
  await draft.fill("Eyes to the");
  await button(desk, "Who is stuck").click();
  await expect(draft).toBeHidden();

  const lesson = await context.newPage();
  await lesson.route("**/info", (route) => route.abort(), { times: 1 });
  await lesson.goto(`${relay.url}lessons/#3`);
  await lesson.getByLabel("Your name, for the teacher").fill("王芳");
  await button(lesson, "Share progress").click();
  const row = desk.getByRole("row", { name: "王芳" });
  await expect(row).toBeVisible();
  await lesson.route("**/teacher/*", (route) => route.abort());
  await button(lesson, "Stop sharing").click();
  await expect(lesson.getByText("The teacher's desk cannot be updated")).toBeVisible();
  await lesson.close();
  await open(context, `${relay.url}lessons/#4`);
  await expect(row).toHaveCount(0);

  await button(desk, "Players").click();
  await expect(draft).toHaveValue("Eyes to the");
  await desk.route("**/teacher/*", (route) => route.abort());
  await expect(desk.getByRole("status").first()).toContainText("not answering");
  await button(desk, "Announce").click();
  await expect(desk.getByRole("alert")).toHaveText("That did not work: the relay is not answering.");
  await desk.unrouteAll();
  await expect(desk.getByRole("alert")).toHaveCount(0);
  await expect(draft).toHaveValue("Eyes to the");
});

test("on a phone the banner covers none of the game, and folds until it has news", async ({ join }) => {
  const relay = await startRelay();
  const ann = await join(relay.url, "Ann");
  await ann.setViewportSize({ width: 360, height: 640 });
  const orders = [`Announce;${"Eyes to the front. ".repeat(10)}`, "SetRule;chatOff;1", "SetRule;numberedNames;1"];
  for (const text of orders) await order(relay, text);
  const texts = bannerOf(ann).getByRole("alert");
  await expect(texts).toContainText("numbered names");
  const bottomOfBanner = () => bannerOf(ann).evaluate((banner) => Math.round(banner.getBoundingClientRect().bottom));
  await expect.poll(async () => (await ann.locator("body > main").boundingBox()).y - (await bottomOfBanner())).toBe(0);
  expect(await bottomOfBanner()).toBeLessThanOrEqual(640 / 4);
  await expect(ann.getByLabel("Say something")).toBeInViewport({ ratio: 1 });

  await bannerOf(ann).getByText("From the teacher").click();
  await expect(texts).toBeHidden();
  await order(relay, "Announce;Lesson 2");
  await expect(texts).toContainText("Lesson 2");
});

test("a student who is refused a new room can go to the lobby", async ({ context, join: _ }) => {
  const relay = await startRelay();
  await order(relay, "SetRule;noNewRooms;1");
  const ann = await open(context, `${relay.url}?name=Ann&room=attic&quality=low`);
  await ann.getByRole("alertdialog").getByRole("link", { name: "Go to the lobby" }).click();
  await entered(ann);
  expect(await namesIn(ann)).toEqual(["Ann"]);
});
