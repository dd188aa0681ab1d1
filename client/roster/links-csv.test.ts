import { expect, test } from "vitest";
import { linksCsv } from "./links-csv.ts";

const link = "https://example.org/p#secret";

test("starts with a byte order mark and has no email column without addresses", () => {
  expect(linksCsv([{ name: "Raúl", link }])).toBe(`\ufeff"Name","Link"\r\n"Raúl","${link}"\r\n`);
});

test("has an email column if anyone has an address", () => {
  const csv = linksCsv([
    { name: "Никита", link },
    { name: 'Lee, "Bo"', email: "bo@example.org", link },
  ]);
  expect(csv.split("\r\n")).toEqual([
    '\ufeff"Name","Email","Link"',
    `"Никита","","${link}"`,
    `"Lee, ""Bo""","bo@example.org","${link}"`,
    "",
  ]);
});

test.each(["=1+1", "+1", "-1", "@SUM(A1)", "=1\n+1"])("%j stays text", (name) => {
  expect(linksCsv([{ name, link }])).toContain(`\r\n"'${name}",`);
});
