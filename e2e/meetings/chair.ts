import type { Person } from "../support/person.ts";

/** From the home page to the chair's desk. Gives each seat's link by name. */
export async function convene(chair: Person, names: string[]) {
  await chair.page.getByRole("link", { name: "Run a meeting" }).click();
  await chair.field("Name of the meeting").fill("Annual general meeting");
  await chair.field("Who has a seat").fill(names.join("\n"));
  await chair.field("Your name, as chair").fill("Olive");
  await chair.click("Create meeting");
  await chair.field("I have saved this link").check();
  await chair.click("Continue to the meeting");
  const rows = (await chair.download("Download all as CSV")).trim().split(/\r?\n/).slice(1);
  return Object.fromEntries(rows.map((row) => row.replaceAll('"', "").split(",")));
}

export async function giveProxy(chair: Person, name: string, holder: string) {
  await chair.field(name).uncheck();
  await chair.field(`Proxy of ${name}`).selectOption({ label: `Proxy to ${holder}` });
}

export async function put(chair: Person, title: string) {
  await chair.field("Next motion").fill(title);
  await chair.click("Open the motion");
  await chair.seesHeading(title);
}

export const addressOf = (person: Person, name: string) =>
  person.page.getByRole("link", { name }).getAttribute("href");

/** Votes in one of the seats on a slip's page. */
export async function cast(holder: Person, seat: string | RegExp, choice: string) {
  const panel = holder.page.getByRole("region", { name: seat });
  await panel.getByRole("button", { name: choice, exact: true }).click();
  await panel.getByRole("heading", { name: "Your vote is in" }).waitFor();
}
