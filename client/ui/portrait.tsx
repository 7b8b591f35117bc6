import { type Hero, heroAt } from "../../shared/world/heroes.ts";

const HEADGEAR: Record<Hero["headgear"], string> = {
  cap: "M7 18a9 9 0 0 1 18-1l5 1q0 2-3 2z",
  ears: "M6 23Q5 14 7 4l6 6h6l6-6q2 10 1 19-2-6-10-6T6 23",
  helmet: "M6 24V19q0-8 8-9V4q2-2 4 0v6q8 1 8 9v5l-3-6H9z",
  "pointed hat": "M2 19l7-3 8-15 6 15 7 3q-14 3-28 0",
};

export function Portrait({ hero, color = heroAt(hero).color }: { hero: number; color?: string }) {
  const { headgear } = heroAt(hero);
  return (
    <svg class="portrait" viewBox="0 0 32 32" aria-hidden="true">
      <circle cx="16" cy="21" r="9" fill="#ffd9b8" />
      <path d="M12.5 22.5v1.5M19.5 22.5v1.5" stroke="#3a3347" stroke-width="2" stroke-linecap="round" />
      <path d={HEADGEAR[headgear]} fill={color} />
    </svg>
  );
}
