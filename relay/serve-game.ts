/** The relay of a game that has its own page. It takes the flags and variables of the `wirewalk` command. */
import { join } from "node:path";
import type { MessageTable, NoRows } from "../shared/wire/table.ts";
import { serveCommand } from "./cli/serve.ts";
import type { CreateRelayOptions } from "./create-relay.ts";
import type { ExtensionFlag } from "./extension.ts";

export interface ServeGameOptions<Rows> extends CreateRelayOptions<Rows> {
  /** The project's folder, which holds `index.html`. Its built page is in `dist/web`. By default, the current one. */
  folder?: string;
  /** More flags, each of which turns an extension on. */
  flags?: ExtensionFlag[];
}

export async function serveGame<Rows extends MessageTable = NoRows>(options: ServeGameOptions<Rows>): Promise<void> {
  const { folder = ".", flags } = options;
  const overrides = { pageFolder: join(folder, "dist/web"), ...options } as CreateRelayOptions;
  await serveCommand(overrides, flags)
    .option("--live", "serve the page from its source, and reload it on save")
    .hook("preAction", async (command) => {
      if (!command.opts().live) return;
      // A relay that serves a built page does not need Vite.
      const { liveGamePages } = await import("./cli/live-pages.ts");
      Object.assign(overrides, await liveGamePages(folder));
    })
    .parseAsync();
}
