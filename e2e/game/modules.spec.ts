import { START_AZIMUTH } from "../../client/view/camera-rig.ts";
import { build } from "../support/build.ts";
import { plainClient } from "../support/plain-client.ts";
import { expect, expectAt, test } from "../support/tabs.ts";
import { atRest, colorAt, overlaps, standAt } from "./helpers.ts";

const PLACES = { Bo: { x: -3, z: 1 }, Slime: { x: 0, z: -3 }, Ghost: { x: 1, z: 3 } };
const ORIGIN = { x: 0, z: 0 };

test.use({ hasTouch: true, hasPicture: true });

let script: string;

test.beforeAll(async () => {
  const rolldownOptions = { input: "e2e/game/module-page.tsx", output: { codeSplitting: false } };
  const { output } = await build({ configFile: false, logLevel: "error", build: { write: false, rolldownOptions } });
  script = output[0].code;
});

test.beforeEach(({ context }) =>
  context.route("**/assets/index-*.js", (route) => route.fulfill({ contentType: "text/javascript", body: script })),
);

async function addPlayers(relay, places): Promise<void> {
  for (const [name, { x, z }] of Object.entries(places)) {
    (await plainClient(relay.url)).send(`Enter;me;${x};0;${z};0;${name}`);
  }
}

test("a walker can have a model with its own materials, any geometry, or a team's colour", async ({
  openTab,
  relay,
}) => {
  const places = { Crate: { x: -3, z: 1 }, Block: { x: 0, z: -3 }, Green: { x: 3, z: 0 }, Lamps: { x: 0, z: 3 } };
  await addPlayers(relay, places);
  const ada = await openTab("Ada");
  await expect(ada.locator(".tag")).toHaveCount(5);
  await standAt(ada, "Ada", ORIGIN);
  const about = (...channels) => channels.map((channel) => expect.closeTo(channel, -1.5));
  expect(await colorAt(ada, places.Crate, 1.15), "the texture, and a little shine").toEqual(about(0x28, 0xc0, 0x80));
  expect(await colorAt(ada, places.Block, 1.15)).toEqual(about(255, 0, 0));
  const rightLamp = { x: 1.15 * Math.cos(START_AZIMUTH), z: 3 - 1.15 * Math.sin(START_AZIMUTH) };
  expect(await colorAt(ada, rightLamp, 1.15), "half red glass, and half blue glow").toEqual(about(135, 15, 128));
  const [red, green] = await colorAt(ada, places.Green, 1.6);
  expect(green - red, "the cap of a Rambler, which is red without a team").toBeGreaterThan(150);
  await expect(ada.locator(".tag.in-team")).toHaveText(["Block", "Green"]);
});

test("a model that cannot load gives a message and the hero", async ({ context, openTab, relay }) => {
  const draco = { asset: { version: "2.0" }, extensionsUsed: ["KHR_draco_mesh_compression"] };
  await context.route("**/draco.glb", (route) => route.fulfill({ json: draco }));
  const ada = await openTab("missing.glb");
  await expect(ada.getByRole("alert")).toContainText("missing.glb could not be loaded");
  await addPlayers(relay, { "draco.glb": PLACES.Bo });
  await expect(ada.getByRole("alert")).toContainText("draco.glb could not be loaded");
  await standAt(ada, "missing.glb", ORIGIN);
  const [red, green] = await colorAt(ada, PLACES.Bo, 1.6);
  expect(red - green, "the red cap of a Rambler").toBeGreaterThan(80);
});

test("a model whose texture is missing gives a message that names the texture", async ({ context, openTab }) => {
  const corners = Buffer.from(new Float32Array([-1, 0, 0, 1, 0, 0, 0, 1.7, 0]).buffer);
  const triangle = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: "Textures/colormap.png" }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-1, 0, 0], max: [1, 1.7, 0] }],
    bufferViews: [{ buffer: 0, byteLength: corners.length }],
    buffers: [{ uri: "corners.bin", byteLength: corners.length }],
  };
  await context.route("**/knight.glb", (route) => route.fulfill({ json: triangle }));
  await context.route("**/corners.bin", (route) => route.fulfill({ body: corners }));
  const ada = await openTab("knight.glb");
  await expect(ada.getByRole("alert")).toHaveText(
    /^knight.glb needs the texture .*Textures\/colormap.png, which could not/,
  );
});

test("a module's wide panels stay on the screen, and cover neither the roster nor the toolbar", async ({ openTab }) => {
  const ada = await openTab("Ada", { room: "shop" });
  for (const [width, height] of [
    [900, 600],
    [740, 340],
    [480, 700],
    [360, 680],
  ]) {
    await ada.setViewportSize({ width, height });
    expect(await overlaps(ada, ".roster, .toolbar, .module-panels > *"), `${width} wide`).toEqual([]);
    await expect(ada.getByRole("button", { name: "Bread" })).toBeInViewport({ ratio: 0.99 });
  }
});

test("a module's key acts once for each press, wins over walking, and does nothing while the player types", async ({
  openTab,
}) => {
  const ada = await openTab("Ada");
  const { keyboard } = ada;
  await keyboard.down("Space");
  await keyboard.down("Space");
  await keyboard.up("Space");
  await keyboard.press("Enter");
  await keyboard.type("of course");
  await keyboard.press("Enter");
  await keyboard.press("Escape");
  await keyboard.press("f");
  await keyboard.press("s", { delay: 100 });
  await expect(ada.getByRole("log").getByRole("listitem")).toHaveText([
    "Ada hop",
    "Ada of course",
    "Ada fire",
    "Ada shield",
  ]);
  expect(await ada.evaluate(() => wirewalk.game.state.me.walk.route)).toEqual([]);
});

for (const input of ["mouse", "touch"]) {
  test(`a module takes a click by ${input}, and adds to the picture and the HUD`, async ({ openTab, relay }) => {
    await addPlayers(relay, PLACES);
    const ada = await openTab("Ada");
    await standAt(ada, "Ada", ORIGIN);
    const press = (x, y) => (input === "mouse" ? ada.mouse.click(x, y) : ada.touchscreen.tap(x, y));
    const clickOn = async (point, height) => {
      const { x, y } = await ada.evaluate(([at, up]) => wirewalk.view.rig.project(at, up), [point, height]);
      await press(x, y);
    };
    const health = ada.locator(".tag", { hasText: "Bo" }).locator("meter");
    await expect(health).toHaveJSProperty("value", 1);
    await expect(ada.locator(".tag")).toHaveCount(3);
    await atRest(ada);
    expect((await colorAt(ada, PLACES.Slime, 0.8))[1], "the green in a magenta model").toBeLessThan(20);
    const upright = await colorAt(ada, PLACES.Bo, 1.6);

    await clickOn(PLACES.Bo, 1);
    await expect(ada.getByText("1 down")).toBeVisible();
    await expect(health).toHaveJSProperty("value", 0);
    await atRest(ada);
    expect(await ada.evaluate(() => wirewalk.game.state.me.walk.to)).toEqual(ORIGIN);
    expect(await colorAt(ada, PLACES.Bo, 1.6)).not.toEqual(upright);
    expect(await colorAt(ada, { x: 4, z: -3 }, 0.5), "the flag has finished moving").toEqual([0, 0, 255]);

    const { x, y, width } = await ada.locator(".tag .name", { hasText: "Slime" }).boundingBox();
    await press(x + width - 3, y + 3);
    await expect(ada.getByText("2 down"), "after a click on a name tag").toBeVisible();

    await clickOn(PLACES.Ghost, 0);
    await expectAt(ada, "Ada", PLACES.Ghost);
  });
}
