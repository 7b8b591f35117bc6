import { createServer } from "node:http";
import { join } from "node:path";
import { createServer as createVite } from "vite";
import type { CreateRelayOptions } from "../create-relay.ts";
import { beside, builtPages } from "../http/pages.ts";

type LivePages = Required<Pick<CreateRelayOptions, "pages" | "otherUpgrades">>;

/**
 * Vite waits this long after a save. If the relay uses the saved file too, tsx has sent SIGTERM by then, and the
 * page reloads only when the next process is up. A page that reloaded while the relay was stopping would stay blank.
 */
const RELOAD_DELAY_MS = 500;

/** Options for a relay whose pages come from Vite, which reloads them on save. */
export async function livePages(root = "."): Promise<LivePages> {
  // This one never listens. The relay passes it the hot-reload socket, so one port serves everything.
  const otherUpgrades = createServer();
  const watch = { awaitWriteFinish: { stabilityThreshold: RELOAD_DELAY_MS } };
  const server = { middlewareMode: true, hmr: { server: otherUpgrades }, watch };
  // The usual config loader imports a temporary file and deletes it, which would make `tsx watch` restart.
  const vite = await createVite({ root, appType: "mpa", server, configLoader: "native" });
  process.once("SIGTERM", () => vite.watcher.close());
  return {
    otherUpgrades,
    pages: {
      folder: vite.config.root,
      serve: (request, response) => vite.middlewares(request, response),
    },
  };
}

/** The same for the game in the folder `root`, with Wirewalk's built pages beside it. */
export async function liveGamePages(root: string): Promise<LivePages> {
  const { pages, otherUpgrades } = await livePages(root);
  return { otherUpgrades, pages: beside(builtPages(), pages, [root, join(root, "public")]) };
}
