/**
 * Without a graphics card, filling pixels would take most of a test's time. So a tab runs all of its own code,
 * but three paints the 3D scene only when `page.screenshot()` is about to look at it.
 */
import type { BrowserContext } from "@playwright/test";

export async function paintOnlyForScreenshots(context: BrowserContext, runsThree: boolean): Promise<void> {
  await context.addInitScript(putOffPainting, runsThree);
  context.on("page", (page) => {
    const screenshot = page.screenshot.bind(page);
    page.screenshot = async (options) => {
      await Promise.all(page.frames().map((frame) => frame.evaluate("window.paintLastPicture?.()")));
      return screenshot(options);
    };
  });
}

/**
 * Runs in the tab. It paints only a picture that the page has asked for, so a page that forgets to draw still fails.
 * With `runsThree`, three also does its work for each of the other pictures, and only the pixels are left out.
 */
export function putOffPainting(runsThree = false): void {
  let isPainting = false;
  let lastPicture: (() => void) | undefined;
  let paintedSky: unknown;

  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const paint = gl[name];
    gl[name] = function (...values) {
      if (isPainting) paint.apply(this, values);
    };
  }

  // three announces each new renderer and scene here, for its browser extension.
  window.__THREE_DEVTOOLS__ = new EventTarget();
  window.__THREE_DEVTOOLS__.addEventListener("observe", ({ detail: renderer }) => {
    if (!renderer.isWebGLRenderer) return;
    const render = renderer.render.bind(renderer);
    renderer.render = (scene, camera) => {
      if (runsThree || isPainting) render(scene, camera);
      else {
        renderer.info.render.frame++;
        for (const object of [scene, camera]) object.updateMatrixWorld();
      }
      lastPicture = () => {
        // three paints the sky's light into a texture, only once. Disposing of the sky makes it paint that again.
        if (scene.environment !== paintedSky) scene.environment?.dispose();
        paintedSky = scene.environment;
        render(scene, camera);
      };
    };
  });

  window.paintLastPicture = () => {
    isPainting = true;
    lastPicture?.();
    lastPicture = undefined;
    isPainting = false;
  };
}
