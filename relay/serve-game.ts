/** The relay of a game that has its own page. It takes the flags and variables of the `wirewalk` command. */
import { join } from "node:path";
import type { MessageTable, NoRows } from "../shared/wire/table.ts";
import { serveCommand } from "./cli/serve.ts";
import type { CreateRelayOptions } from "./create-relay.ts";
import { builtPages } from "./http/pages.ts";

export interface ServeGameOptions<Rows> extends CreateRelayOptions<Rows> {
  /** The project's folder, which holds `index.html`. Its built page is in `dist/web`. By default, the current one. */
  folder?: string;
}

export async function serveGame<Rows extends MessageTable = NoRows>(options: ServeGameOptions<Rows>): Promise<void> {
  const { folder = "." } = options;
  const overrides = { ...options } as CreateRelayOptions;
  await serveCommand(overrides)
    .option("--live", "serve the page from its source, and reload it on save")
    .hook("preAction", async (command) => {
      const { live, redis } = command.opts();
      if (live) {
        // Vite is installed only where a game is developed.
        const { liveGamePages } = await import("./cli/live-pages.ts");
        Object.assign(overrides, await liveGamePages(folder));
      } else overrides.pages = builtPages({ isCluster: Boolean(redis), pageFolder: join(folder, "dist/web") });
    })
    .parseAsync();
}
