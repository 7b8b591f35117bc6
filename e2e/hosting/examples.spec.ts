import { readFileSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { mustSkip } from "../support/programs.ts";
import { expect, expectAt, namesIn, playerIn } from "../support/tabs.ts";
import { test } from "./browser.ts";
import { relayWith, run, scratchFolder, succeed } from "./stage.ts";

test("a tab watches the C# client walk, under an English locale and a German one", async ({ join }, { title }) => {
  test.skip(mustSkip(title, "mcs"));
  const [program, map] = ["walker.exe", "map.txt"].map((name) => joinPath(scratchFolder(), name));
  await succeed("mcs", [
    "-warnaserror",
    `-out:${program}`,
    "examples/csharp/NetManager.cs",
    "examples/csharp/Walker.cs",
  ]);
  // The largest map comes as a long frame, over many reads.
  writeFileSync(map, `${".".repeat(256)}\n`.repeat(256));
  const relay = await relayWith("--tcp-port", 0, "--map", map);
  const page = await join(relay.url, "Zoë; 李");

  for (const [index, [locale, echo]] of [
    ["en_US.UTF-8", "walks to x -2.5 z 2.5"],
    ["de_DE.UTF-8", "walks to x -2,5 z 2,5"],
  ].entries()) {
    const id = String(2 + index);
    const env = { ...process.env, LANG: locale, LC_ALL: locale };
    const walker = run("mono", [program, "127.0.0.1", relay.tcpPort], { env });
    await expect.poll(walker.output).toContain(`${id} ${echo}`);
    expect(walker.output()).toContain("1 entered as Zoë; 李");
    await expect(page.getByRole("log").getByText("Grüße aus C#")).toHaveCount(index + 1);
    await expect.poll(() => playerIn(page, "C# walker"), { intervals: [50] }).toMatchObject({ id, x: -2.5, z: 2.5 });

    walker.child.stdin.write("\n");
    expect(await walker.exited).toBe(0);
    expect(walker.output()).toMatch(new RegExp(`${id} left\\s+$`));
    await expect.poll(() => namesIn(page)).toEqual(["Zoë; 李"]);
  }
});

test("the console client joins the page's room, and can be pasted as it is", async ({ join }) => {
  const page = await join((await relayWith()).url, "Ann", { room: "back row" });
  const devTools = await page.context().newCDPSession(page);
  const paste = (expression) => devTools.send("Runtime.evaluate", { expression, replMode: true });
  await paste(readFileSync("examples/console/client.js", "utf8"));
  await expectAt(page, "Console", { x: 3, z: 2 });
  await paste('send("Move;me;-4;0;2")');
  await expectAt(page, "Console", { x: -4, z: 2 });
});
