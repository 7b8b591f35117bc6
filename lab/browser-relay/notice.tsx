/** Tells a visitor who has only the link what this page is, and who can join them. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ifAllowed } from "../../client/page/player-record.ts";
import type { Settings } from "../../client/page/settings.ts";
import { Icon } from "../../client/ui/icon.tsx";
import { lessonsUrl } from "../../client/ui/urls.ts";
import "./notice.css";

const BOTS_FOR_COMPANY = 3;

const WHO_CAN_JOIN = {
  tabs: "Only this browser's tabs can join, because the relay runs inside the browser.",
  frames: "Other tabs cannot join while the game is inside another site's page. Open it in its own tab for that.",
  nobody: "This tab plays alone, with bots, because this browser does not let tabs share a relay.",
};

export function Notice({ settings, children }: { settings: Settings; children: ComponentChildren }) {
  const { browserRelay, socketUrl, isEmbedded, problem, hasOtherPages, room } = settings;
  const sharedWith = browserRelay?.status.sharedWith;
  useEffect(() => {
    if (!browserRelay || sharedWith !== "nobody" || problem) return;
    import("../bots/tab-bots.ts").then(({ tabBots }) => tabBots(socketUrl, browserRelay.dial).add(BOTS_FOR_COMPANY));
  }, [sharedWith]);

  const [isDismissed, dismiss] = useDismissal(`wirewalk-notice ${new URL(".", location.href).pathname} ${sharedWith}`);
  const isShown = sharedWith && !isDismissed && (!isEmbedded || sharedWith === "nobody");
  const purpose = document.querySelector<HTMLMetaElement>("meta[name=description]")?.content;
  return (
    <div class="browser-relay-corner">
      {isShown && (
        <section class="browser-relay panel" aria-label="About this page">
          <h2>{document.title.replace(`${room} · `, "")}</h2>
          <p>
            {purpose}{" "}
            {hasOtherPages && (
              <a class="lessons-link" href={`${lessonsUrl(location.href)}#1`}>
                Start with lesson 1
              </a>
            )}
          </p>
          <p class="muted">{WHO_CAN_JOIN[sharedWith]}</p>
          <button type="button" class="button quiet close" aria-label="Dismiss" onClick={dismiss}>
            <Icon name="close" />
          </button>
        </section>
      )}
      {children}
    </div>
  );
}

/** The browser remembers a dismissal under `key`. If it forbids storage, a dismissal lasts as long as the page. */
function useDismissal(key: string): [boolean, () => void] {
  const [isDismissedHere, setDismissedHere] = useState(false);
  function dismiss(): void {
    setDismissedHere(true);
    ifAllowed(() => localStorage.setItem(key, "dismissed"));
  }
  return [isDismissedHere || Boolean(ifAllowed(() => localStorage.getItem(key))), dismiss];
}
