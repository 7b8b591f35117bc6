import { openInspector } from "../lab/panel.ts";
import { expectAccessible, expectChangeShowsInForcedColors } from "../support/accessibility.ts";
import { expect, test } from "../support/tabs.ts";
import { addRefusedLines, say, witness } from "./helpers.ts";

test("the game page, with its notices and each sheet", async ({ openTab, relay }) => {
  (await witness(relay.url)).send("Say;me;hello");
  const ada = await openTab("Ada");
  const button = (name) => ada.getByRole("button", { name, exact: true });
  await addRefusedLines(ada, "again");
  await say(ada, "x".repeat(501));
  await expectAccessible(ada);

  await ada.route("**/info", (route) => route.fulfill({ json: { lanUrl: "http://192.0.2.7:8080/" } }));
  const contents = { Rooms: "link", Share: "img", "Your name and hero": "radiogroup" } as const;
  for (const [name, role] of Object.entries(contents)) {
    await button(name).click();
    await expect(ada.getByRole("dialog").getByRole(role)).toBeVisible();
    await expectAccessible(ada);
    await ada.keyboard.press("Escape");
  }

  const players = ada.getByRole("button", { name: /^Players/ });
  await expectChangeShowsInForcedColors(players, () => players.click());
  await button("Your name and hero").click();
  await expectChangeShowsInForcedColors(ada.getByRole("radiogroup"), () => ada.getByLabel("Mystic").check());
  await ada.keyboard.press("Escape");

  await ada.evaluate(() => wirewalk.game.leave());
  await expect(button("Rejoin")).toBeVisible();
  await expectAccessible(ada);
});

test("each tab of the inspector", async ({ openTab }) => {
  const ada = await openTab("Ada");
  const panel = await openInspector(ada);
  await say(ada, "hello");
  const row = panel.rows("hello").first();
  await expect(row).toBeVisible();
  await panel.press("Pause");
  await expectChangeShowsInForcedColors(row, () => row.click());
  await expectAccessible(ada);

  for (const tab of (await panel.root.getByRole("tab").all()).slice(1)) {
    await expectChangeShowsInForcedColors(tab, () => tab.click());
    await expectAccessible(ada);
  }
});

test("the side-by-side page", async ({ page, relay }) => {
  await page.goto(`${relay.url}side-by-side/?quality=low`);
  await expect(page.getByRole("slider", { name: "Latency" })).toHaveCount(2);
  await expectAccessible(page);
  const three = page.getByRole("button", { name: "3 players" });
  await expectChangeShowsInForcedColors(three, () => three.click());
});

test("the monitor", async ({ page, relay }) => {
  await witness(relay.url);
  await page.goto(`${relay.url}monitor`);
  await expect(page.getByRole("region", { name: "Rooms" })).toContainText("lobby");
  await expectAccessible(page);
});
