/** Four bar charts in one SVG. It paints its own background, so it reads the same on a light or a dark page. */
import type { Results } from "../results.ts";
import type { ScenarioName } from "../scenarios.ts";
import { figure } from "./format.ts";
import { type Metric, type Row, rowsOf } from "./summary.ts";

interface Panel {
  scenario: ScenarioName;
  metric: Metric;
  unit: string;
  title: string;
  subtitle: string;
}

const PANELS: Panel[] = [
  {
    scenario: "largest",
    metric: "players",
    unit: "",
    title: "Players in one room",
    subtitle: "1 move a second each, p99 within 100 ms · more is better",
  },
  {
    scenario: "class",
    metric: "p50Ms",
    unit: " ms",
    title: "Delay in a class of 30",
    subtitle: "2 moves a second each, median · less is better",
  },
  {
    scenario: "thousand",
    metric: "cpuPercent",
    unit: "%",
    title: "CPU for 1,000 in one room",
    subtitle: "5 moves a second each, share of one core · less is better",
  },
  {
    scenario: "rooms-of-10",
    metric: "cpuPercent",
    unit: "%",
    title: "CPU for 9,000 in rooms of 10",
    subtitle: "a move every 2 s, share of one core · less is better",
  },
];

const MARGIN = 28;
const PANEL = { width: 420, height: 218, gap: 24 };
const BAR = { left: 180, longest: 172, height: 16, pitch: 25, top: 52 };
const FOOT_HEIGHT = 18;

const STYLE = `
  svg { --page: #ffffff; --edge: #d1d9e0; --ink: #1f2328; --soft: #59636e; --peer: #afb8c1; --ours: #0d9488; }
  @media (prefers-color-scheme: dark) {
    svg { --page: #0d1117; --edge: #3d444d; --ink: #f0f6fc; --soft: #9198a1; --peer: #59636e; --ours: #2dd4bf; }
  }
  text { font: 13px -apple-system, "Segoe UI", "Noto Sans", Helvetica, Arial, sans-serif; fill: var(--ink); }
  .page { fill: var(--page); stroke: var(--edge); }
  .title { font-size: 16px; font-weight: 600; }
  .soft { font-size: 12px; fill: var(--soft); }
  .bar { fill: var(--peer); }
  .ours .bar { fill: var(--ours); }
  .ours text { font-weight: 600; }`;

/** Undefined until one of the charted scenarios has been run. */
export function chart(results: Results): string | undefined {
  const panels = PANELS.filter(({ scenario }) => results[scenario]);
  if (panels.length === 0) return undefined;
  const width = 2 * (MARGIN + PANEL.width) + PANEL.gap;
  const height = 2 * MARGIN + Math.ceil(panels.length / 2) * PANEL.height + FOOT_HEIGHT;
  const drawn = panels.map((panel, index) => {
    const x = MARGIN + (index % 2) * (PANEL.width + PANEL.gap);
    const y = MARGIN + Math.floor(index / 2) * PANEL.height;
    return `<g transform="translate(${x} ${y})">\n${drawPanel(panel, rowsOf(results, panel.scenario))}\n</g>`;
  });
  const cells = panels.flatMap(({ scenario }) => Object.values(results[scenario] ?? {}));
  const machines = new Set(cells.map(({ hardware }) => hardware.split(";")[0]));
  const foot = `Medians, over loopback. ${[...machines].join("; ")}. * The load generator was saturated.`;
  const hasStar = drawn.some((panel) => panel.includes("*"));

  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img">
<title>Wirewalk's relay beside Colyseus, Socket.IO and a plain ws loop</title>
<style>${STYLE}
</style>
<rect class="page" x="0.5" y="0.5" width="${width - 1}" height="${height - 1}" rx="10"/>
${drawn.join("\n")}
<text class="soft" x="${MARGIN}" y="${height - MARGIN + 4}">${asXml(hasStar ? foot : foot.replace(/ \*.*/, ""))}</text>
</svg>
`;
}

function drawPanel({ metric, unit, title, subtitle }: Panel, rows: Row[]): string {
  // A relay that fell behind did less work than it was given, so its figure compares with nothing.
  const comparable = (row: Row): number | undefined => (row.gaveUp ? undefined : row.value(metric));
  const largest = Math.max(unit === "%" ? 100 : 0, ...rows.map((row) => comparable(row) ?? 0));
  const bars = rows.map((row, index) => {
    const value = comparable(row);
    const length = Math.max(2, Math.round((BAR.longest * (value ?? 0)) / largest));
    const isSaturated = row.trials.filter(({ isLoadSaturated }) => isLoadSaturated).length > row.trials.length / 2;
    const mark =
      value === undefined
        ? `<text class="soft" x="${BAR.left}" y="12.5">${asXml(row.gaveUp ?? "no result")}</text>`
        : `<rect class="bar" x="${BAR.left}" width="${length}" height="${BAR.height}" rx="${Math.min(3, length / 2)}"/>` +
          `<text x="${BAR.left + length + 7}" y="12.5">${figure(value, unit)}${isSaturated ? "*" : ""}</text>`;
    const kind = row.relay === "wirewalk" ? "ours" : "peer";
    return `<g class="${kind}" transform="translate(0 ${BAR.top + index * BAR.pitch})"><text y="12.5">${row.label}</text>${mark}</g>`;
  });
  return [`<text class="title" y="14">${title}</text>`, `<text class="soft" y="34">${subtitle}</text>`, ...bars].join(
    "\n",
  );
}

function asXml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}
