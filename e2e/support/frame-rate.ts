/**
 * Runs in the tab, and gives it 10 animation frames a second in place of 60. Without a graphics card each frame is
 * costly, and the pages move things by the clock, so they do the same in fewer frames. A hidden tab still gets none.
 */
export function lowerFrameRate(): void {
  const FRAME_MS = 100;
  // A test may replace these later.
  const { requestAnimationFrame, setTimeout } = window;
  const now = performance.now.bind(performance);
  const waiting = new Map<number, FrameRequestCallback>();
  let lastId = 0;
  let lastFrameMs = -Infinity;
  let isRequested = false;

  function runFrame(timeMs: number): void {
    isRequested = false;
    lastFrameMs = now();
    for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(timeMs);
  }

  window.requestAnimationFrame = (callback) => {
    if (!isRequested) setTimeout(() => requestAnimationFrame(runFrame), lastFrameMs + FRAME_MS - now());
    isRequested = true;
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
}
