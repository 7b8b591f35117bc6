/** What the brawl adds to the name tags and the HUD: health bars, damage numbers and the panels. */

import type { Walker } from "wirewalk/game-client";
import type { NetManager } from "wirewalk/net-manager";
import type { GameState, PageHooks } from "wirewalk/page";
import type { Fight } from "./fight.ts";
import { type BrawlMessages, fullHealth } from "./messages.ts";
import { Advice, Banner, Scoreboard } from "./scoreboard.tsx";

export function hudHooks(net: NetManager<BrawlMessages>, state: GameState, fight: Fight): PageHooks {
  const popups = new WeakMap<Walker, { key: number; text: string; isMiss: boolean }>();
  const props = { state, fight, nowMs: () => net.relayNowMs() };
  let lastDeath: { key: number; victim?: string; killer?: string } | undefined;

  function showPopup(id: string, text: string, isMiss: boolean): void {
    const walker = state.walkers.get(id);
    // A new key makes a new element, which starts its animation again.
    if (walker) popups.set(walker, { key: (popups.get(walker)?.key ?? 0) + 1, text, isMiss });
    state.changed("walkers");
  }
  net.addListener("Hit", ({ target, damage }) => showPopup(target, `−${damage}`, false));
  net.addListener("Miss", ({ target, reason }) => showPopup(target, reason, true));
  net.addListener("Die", ({ id, killer }) => {
    lastDeath = { key: net.relayNowMs(), victim: state.walkers.get(id)?.name, killer: state.walkers.get(killer)?.name };
  });

  return {
    nameTag(walker) {
      const popup = popups.get(walker);
      const share = fight.healthOf(walker) / fullHealth(walker.kind === "monster");
      return (
        <div class="health" data-health={fight.healthOf(walker)} style={{ "--share": share }}>
          {popup && (
            <b key={popup.key} class={popup.isMiss ? "miss" : "damage"} onAnimationEnd={() => popups.delete(walker)}>
              {popup.text}
            </b>
          )}
        </div>
      );
    },

    hud: () => (
      <>
        <Scoreboard {...props} />
        <Advice {...props} />
        {lastDeath && (
          <p key={lastDeath.key} class="news" role="status">
            <bdi>{lastDeath.killer}</bdi> knocked out <bdi>{lastDeath.victim}</bdi>
          </p>
        )}
        <Banner {...props} />
      </>
    ),
  };
}
