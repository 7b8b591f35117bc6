/**
 * Without a graphics card, WebGL would take most of a test's time. So a tab runs all of its own code, but three paints
 * the 3D scene only when `page.screenshot()` is about to look at it. A test that never looks gets no real WebGL.
 */
import type { BrowserContext } from "@playwright/test";

export async function paintOnlyForScreenshots(context: BrowserContext, hasPicture: boolean): Promise<void> {
  await context.addInitScript(putOffPainting);
  if (!hasPicture) await context.addInitScript(leaveOutWebGl);
  context.on("page", (page) => {
    const screenshot = page.screenshot.bind(page);
    page.screenshot = async (options) => {
      if (!hasPicture) throw new Error("The 3D scene would be blank. Set test.use({ hasPicture: true }).");
      await Promise.all(page.frames().map((frame) => frame.evaluate("window.paintLastPicture?.()")));
      return screenshot(options);
    };
  });
}

/** Runs in the tab. It paints only a picture that the page has asked for, so a page that forgets to draw still fails. */
export function putOffPainting(): void {
  let isPainting = false;
  let lastPicture: (() => void) | undefined;

  // three announces each new renderer and scene here, for its browser extension.
  window.__THREE_DEVTOOLS__ = new EventTarget();
  window.__THREE_DEVTOOLS__.addEventListener("observe", ({ detail: renderer }) => {
    if (!renderer.isWebGLRenderer) return;
    const render = renderer.render.bind(renderer);
    renderer.render = (scene, camera) => {
      // While it paints a picture, three may paint the sky's light into a texture.
      if (isPainting) return render(scene, camera);
      renderer.info.render.frame++;
      for (const object of [scene, camera]) object.updateMatrixWorld();
      lastPicture = () => render(scene, camera);
    };
  });

  window.paintLastPicture = () => {
    isPainting = true;
    lastPicture?.();
    lastPicture = undefined;
    isPainting = false;
  };
}

/** Runs in the tab. Its WebGL contexts do nothing, and answer just enough for three to make a renderer. */
export function leaveOutWebGl(): void {
  const { prototype } = HTMLCanvasElement;
  const { getContext } = prototype;
  const answers = {
    getContextAttributes: () => ({}),
    getParameter: () => "SwiftShader",
    getShaderPrecisionFormat: () => ({}),
  };
  const context = new Proxy(answers, { get: (_, name) => answers[name] ?? (() => null) });
  prototype.getContext = function (kind, options) {
    return kind === "webgl2" ? context : getContext.call(this, kind, options);
  };
}
