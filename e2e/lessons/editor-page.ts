import { readFileSync } from "node:fs";
import { expect } from "../support/tabs.ts";

export const solution = (name) => readFileSync(`exercises/solutions/${name}.ts`, "utf8");
export const editorOf = (page) => page.getByRole("textbox", { name: /Your answer/ });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const outcomeOf = (page) => page.locator(".outcome");

export async function open(page, url) {
  await page.goto(url);
  await expect(page.getByText(`exercises/${new URL(url).hash.slice(1)}-`)).toBeVisible();
  await button(page, "Check").scrollIntoViewIfNeeded();
  await expect(editorOf(page)).toBeVisible();
}

export async function write(page, source) {
  await editorOf(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

export async function check(page, source) {
  await write(page, source);
  await button(page, "Check").click();
}
