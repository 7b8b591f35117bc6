/** What the tests of the manual do in a tab, and see there. */
import type { Page } from "@playwright/test";
import type { Point } from "../../shared/world/point.ts";
import { witness } from "../game/helpers.ts";
import { expect, nextFrame, toScreen } from "../support/tabs.ts";

const GOLD = [0xff, 0xc4, 0];

/** Walks `page` to the coin, and checks that the next one is drawn. Returns the plain client that watched. */
export async function collectCoin(page: Page, relay) {
  // It stands where no coin can fall, so that it never takes one itself.
  const script = await witness(relay.url);
  await expect.poll(() => script.all("Coin").length).toBeGreaterThan(0);
  const coinNow = () => {
    const [, , x, , z] = script.all("Coin").at(-1).split(";").map(Number);
    return { x, z };
  };
  // A player or a pillar may hide any one coin, so it collects them until the next is in plain sight.
  await expect(async () => {
    const coin = coinNow();
    await page.evaluate((at) => wirewalk.game.walkTo(at), coin);
    await expect.poll(coinNow).not.toEqual(coin);
    await expect.poll(() => pixelsAt(page, coinNow(), GOLD), { timeout: 3000 }).toBeGreaterThan(50);
  }).toPass({ timeout: 60_000 });
  return script;
}

export async function expectEmote(from: Page, name: string, to: Page): Promise<void> {
  // The bubble goes after a few seconds, so the look for it starts first.
  const seen = expect(to.locator(".tag", { hasText: name })).toContainText("🎉");
  await from.getByRole("button", { name: "🎉" }).click();
  await seen;
}

export function errorCodes(script): string[] {
  return script.all("Error").map((text) => text.split(";")[1]);
}

/** How many pixels just above this place on the ground are within `tolerance` of the colour. */
export async function pixelsAt(page: Page, place: Point, color: number[], tolerance = 5): Promise<number> {
  await nextFrame(page);
  const { x, y } = await toScreen(page, place);
  const png = await page.screenshot({ clip: { x: x - 30, y: y - 50, width: 60, height: 60 } });
  return page.evaluate(
    async ([bytes, color, tolerance]) => {
      const canvas = new OffscreenCanvas(60, 60).getContext("2d");
      canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      const { data } = canvas.getImageData(0, 0, 60, 60);
      const isNear = (at) => color.every((wanted, channel) => Math.abs(data[at + channel] - wanted) < tolerance);
      return data.filter((_, at) => at % 4 === 0 && isNear(at)).length;
    },
    [[...png], color, tolerance],
  );
}
