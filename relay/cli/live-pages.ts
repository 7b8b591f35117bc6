import { createServer } from "node:http";
import { createServer as createVite, type InlineConfig } from "vite";
import type { CreateRelayOptions } from "../create-relay.ts";

type LivePages = Pick<CreateRelayOptions, "pages" | "otherUpgrades">;

/** Options for a relay whose pages come from Vite, which reloads them on save. `home` is what `/` shows. */
export async function livePages(config: InlineConfig, home?: string): Promise<LivePages> {
  // This one never listens. The relay passes it the hot-reload socket, so one port serves everything.
  const otherUpgrades = createServer();
  const server = { middlewareMode: true, hmr: { server: otherUpgrades } };
  const vite = await createVite({ ...config, appType: "mpa", server });
  return {
    otherUpgrades,
    pages: {
      folder: `${vite.config.root}/lab`,
      serve(request, response, { pathname }) {
        if (home && pathname === "/") request.url = home;
        vite.middlewares(request, response);
      },
    },
  };
}
