import { describe, expect, test } from "vitest";
import { describeProblem } from "./messages.ts";
import { nameKey, type RosterProblem, readRoster } from "./read.ts";

/** Each seat as `name <email> ×weight veto`, leaving out the defaults. */
function seats(text: string): string[] {
  const { invitees, problems } = readRoster(text);
  expect(problems).toEqual([]);
  return invitees.map(({ name, email, weight, veto }) =>
    [name, email && `<${email}>`, weight !== 1 && `×${weight}`, veto && "veto"].filter(Boolean).join(" "),
  );
}

describe("typed lists", () => {
  test.each([
    "Ana\nBo\nCy",
    "\ufeff Ana \r\n\r\nBo\rCy\u200b\n\u200e\n",
    "Ana, Bo, Cy",
    "Ana; Bo; Cy;",
    "Ana, Bo, Cy;",
    "Ana\tBo\tCy",
    "Ana, Bo, and Cy",
    "Ana,\nBo,\nCy",
    "- Ana\n* Bo\n•\tCy",
    "1. Ana\n2) Bo\n3.\tCy",
    "Members: Ana, Bo, Cy",
    "The board:\nAna\nBo\nGuests:\nCy",
    "Spring meeting\n\nNAME\nAna\nBo\nCy",
    "```\nAna\nBo\nCy\n```",
  ])("%j is Ana, Bo and Cy", (text) => {
    expect(seats(text)).toEqual(["Ana", "Bo", "Cy"]);
  });

  test.each([
    ["", []],
    ["Ana, Bo", ["Ana", "Bo"]],
    ["Ana, Bo, Cy\nDi; Ed\nFay", ["Ana", "Bo", "Cy", "Di", "Ed", "Fay"]],
    ["Ana, 2\nBo\nCy, 3, veto", ["Ana ×2", "Bo", "Cy ×3 veto"]],
    ["Ana, veto\nBo\nCy, 2", ["Ana veto", "Bo", "Cy ×2"]],
    ["Owner, 3\nBo, 1", ["Owner ×3", "Bo"]],
    ['"Smith, John"\n"Doe, Jane"', ["Smith, John", "Doe, Jane"]],
    ['Ana, "Smith, John", Bo', ["Ana", "Smith, John", "Bo"]],
    ["Smith, John; Doe, Jane", ["Smith, John", "Doe, Jane"]],
    ["Name\nSmith, John\nDoe, Jane", ["Smith, John", "Doe, Jane"]],
    ["Al King, Jr.\nAcme, Inc.", ["Al King, Jr.", "Acme, Inc."]],
    ["Trinidad and Tobago\n@ana\nSum", ["Trinidad and Tobago", "@ana", "Sum"]],
  ])("%j", (text, expected) => {
    expect(seats(text)).toEqual(expected);
  });
});

describe("addresses", () => {
  const [a, b] = ["ana@example.org", "bo@example.org"];

  test.each([
    [`To: Ana <${a}>, Bo <${b}>`, "Ana", "Bo"],
    [`"Díaz, Ana" <${a}>, "Lee, Bo" <${b}>`, "Díaz, Ana", "Lee, Bo"],
    [`' Ana ' <${a}>, " Bo " <${b}>`, "Ana", "Bo"],
    [`Díaz, Ana <${a}>; Lee, Bo <${b}>;`, "Díaz, Ana", "Lee, Bo"],
    [`"Ana \\"A\\" Díaz" <${a}>,\n 'Bo' <${b}>`, 'Ana "A" Díaz', "Bo"],
    [`"${a}" <${a}>, <${b}>`, "ana", "bo"],
    [`Ana (${a})\nBo - ${b}`, "Ana", "Bo"],
    [`<b>x</b> ${a}\n<i>y</i> <${b}>`, "<b>x</b>", "<i>y</i>"],
    [`${a} ${b}`, "ana", "bo"],
    [`mailto:${a}, BO@Example.org\u200e`, "ana", "bo"],
    [`${a},\n${b},Bo`, "ana", "Bo"],
    [`Email,Name\n${a},\n${b},Bo`, "ana", "Bo"],
  ])("%j", (text, first, second) => {
    expect(seats(text)).toEqual([`${first} <${a}>`, `${second} <${b}>`]);
  });

  test("the whole address is the name where its first part would collide", () => {
    const { invitees } = readRoster("ana@example.org\nana@mail.example.org\nbo@example.org\nBo");
    expect(invitees.map(({ name }) => name)).toEqual([a, "ana@mail.example.org", b, "Bo"]);
  });

  test("one address is one seat, with the details of both rows", () => {
    expect(readRoster("Ann@Example.org\nBo\nAnn, ann@example.org , 2")).toEqual({
      invitees: [
        { name: "Ann", email: "ann@example.org", weight: 2, veto: false, row: 1 },
        { name: "Bo", weight: 1, veto: false, row: 2 },
      ],
      merged: [{ row: 3, intoRow: 1, email: "ann@example.org" }],
      skipped: [],
      problems: [],
    });
  });
});

describe("spreadsheets", () => {
  const body = "Ana Díaz,ana@example.org,2,yes\nBo Lee,bo@example.org,1,";
  const table = `Name,Email,Weight,Veto\n${body}`;

  test.each(
    Object.entries({
      commas: table,
      semicolons: table.replaceAll(",", ";"),
      tabs: table.replaceAll(",", "\t"),
      "no header": body,
      "no header, swapped": "2\tana@example.org\tAna Díaz\tx\n1\tbo@example.org\tBo Lee",
      "BOM, CRLF and empty rows": `\ufeff${table.replaceAll("\n", "\r\n,,,\r\n\r\n")}`,
      "sep line": `sep=;\n${table.replaceAll(",", ";")}`,
      "sep line, no header": `sep=;\n${body.replaceAll(",", ";")}`,
      "title and totals": `Members,Spring,,\n\n${table}\nTotal,,3,`,
      "remarks, no header": `# Exported: 2024-08-15\n${body}\nTotal,,3`,
      "code fence": `\`\`\`csv\n${table}\n\`\`\``,
      synonyms: `FULL_NAME,E-Mail Address,Shares (total),Has veto?\n${body}`,
      "unknown address heading": `Name,Contact,Votes,Veto\n${body}`,
      "repeated header": table.replace("\nBo", "\nName,Email,Weight,Veto\nBo"),
      "swapped, split and extra columns":
        'Veto,Surname,Notes,Mail,First name,Votes\nTRUE,Díaz,"a,\nb",ana@example.org,Ana,2.0\n0,Lee,,bo@example.org,Bo,',
      "Name as the last name":
        "Name;Vorname;E-Mail;Stimmen;Veto\nDíaz;Ana;ana@example.org;2,0;1\nLee;Bo;bo@example.org;1;nein",
    }),
  )("%s", (_, text) => {
    expect(seats(text)).toEqual(["Ana Díaz <ana@example.org> ×2 veto", "Bo Lee <bo@example.org>"]);
  });

  test.each([
    ["Country,Veto\nFrance,yes\nPeru,", ["France veto", "Peru"]],
    ["Name,Team\nAna,Sales\nBo,Legal", ["Ana", "Bo"]],
    ["Member,Name\n17,Ana\n18,Bo", ["Ana", "Bo"]],
    ["Name,Email", []],
  ])("%j", (text, expected) => {
    expect(seats(text)).toEqual(expected);
  });

  test("rows are numbered as in the spreadsheet, and what is left out is listed", () => {
    const { invitees, skipped } = readRoster('Board,\n\nName,Notes\nAna,"two\nlines"\nBo,\nTotal,2');
    expect(invitees.map(({ row }) => row)).toEqual([4, 5]);
    expect(skipped).toEqual([
      { row: 1, text: "Board" },
      { row: 3, text: "Name, Notes" },
      { row: 6, text: "Total, 2" },
    ]);
  });

  test.each([
    ["2.0", 2],
    ["2,00", 2],
    ["1 000", 1000],
    ["1\u202f000", 1000],
    ["1'000", 1000],
    ["1,200.00", 1200],
    ["1.000.000", 1_000_000],
  ])("the weight %s is %i", (written, weight) => {
    expect(seats(`Name;Weight\nAna;${written}`)).toEqual([`Ana ×${weight}`]);
  });
});

describe("names", () => {
  test.each([
    "Raúl",
    "Rau\u0301l",
    "Никита",
    "שרה כהן",
    "علی\u200cرضا",
    "👩\u200d💻",
    "❤\ufe0f",
    "<b>x</b>",
    "O'Brien",
    'Bo "Bob" Lee',
    "=1+1",
    "😀".repeat(100),
  ])("%s stays intact", (name) => {
    expect(seats(`${name}\nCy`)).toEqual([name, "Cy"]);
    expect(seats(`Name,Email\n${name},a@example.org`)).toEqual([`${name} <a@example.org>`]);
  });

  test("control and direction-changing characters go", () => {
    expect(seats("A\u202en\u0007a\u2066\u2069")).toEqual(["Ana"]);
  });

  test.each([
    ["Raúl", "RAU\u0301L"],
    [" Bo \u00a0Lee", "bo lee"],
    ["Strauß", "STRAUSS"],
    ["ΝΊΚΟΣ", "νίκοσ"],
    ["A\u00adna", "Ana"],
  ])("%s and %s have one key", (one, other) => {
    expect(nameKey(one)).toBe(nameKey(other));
  });

  test("accents tell names apart", () => {
    expect(seats("Raúl\nRaul")).toEqual(["Raúl", "Raul"]);
  });
});

describe("problems", () => {
  const weight = (written: string) => `Name;Weight\nAna;${written}`;
  const pair = "Ana,ana@example.org\nBo,bo@example.org";

  test.each<[string, RosterProblem["code"], number, string]>([
    ["Ana\nRa\ufffdl", "not-utf8", 2, "Ra\ufffdl"],
    ["A\0n\0a\0", "not-utf8", 1, "Ana"],
    ['Ana\n"Bo\nCy', "bad-quotes", 2, '"Bo'],
    ['Name,Weight\nAna,1\n"Bo,2\nCy,3', "bad-quotes", 3, "Bo,2"],
    ["Smith, John\nDoe, Jane", "one-or-two-people", 1, "Smith, John"],
    ["Ana\nSmith, John", "one-or-two-people", 2, "Smith, John"],
    ["Ana, Owner\nBo, Member", "one-or-two-people", 1, "Ana, Owner"],
    ["Ana\tDíaz\tSales\nBo\tLee\tLegal", "unclear-row", 1, "Ana\tDíaz\tSales"],
    ["Ana,Díaz,ana@example.org", "unclear-row", 1, "Ana,Díaz,ana@example.org"],
    ["Lee, Bo <bo@example.org>", "unclear-row", 1, "Lee, Bo <bo@example.org>"],
    ["1,Ana\n2,Bo", "unclear-row", 1, "1,Ana"],
    ["Ana, 1,000", "unclear-row", 1, "Ana, 1,000"],
    ["Ana, Bo; Cy", "unclear-row", 1, "Ana, Bo; Cy"],
    ["Ana, Bo and Cy", "unclear-row", 1, "Ana, Bo and Cy"],
    [`Spring report\n\n${pair}`, "note-or-person", 1, "Spring report"],
    [`Name,Email\n${pair}\n\nAs of May`, "note-or-person", 5, "As of May"],
    ["Name,Weight,weight\nAna,1,2", "repeated-column", 1, "weight"],
    ["Name,Weight\nAna,1,000", "too-many-cells", 2, "Ana, 1, 000"],
    ["Name,Weight\n,3", "missing-name", 2, "3"],
    ["n".repeat(101), "name-too-long", 1, "n".repeat(101)],
    ["Ana <ana@example>", "bad-email", 1, "<ana@example>"],
    ["Name,Email\nAna,ana diaz@example.org", "bad-email", 2, "ana diaz@example.org"],
    ["Name,Email\nAna,ana.example.org", "bad-email", 2, "ana.example.org"],
    [weight("1.234"), "ambiguous-weight", 2, "1.234"],
    [weight("1,000"), "ambiguous-weight", 2, "1,000"],
    [weight("1.5"), "bad-weight", 2, "1.5"],
    [weight("1/2"), "bad-weight", 2, "1/2"],
    [weight("0"), "bad-weight", 2, "0"],
    [weight("1000001"), "bad-weight", 2, "1000001"],
    [weight("#DIV/0!"), "bad-weight", 2, "#DIV/0!"],
    ["Ana, -2", "bad-weight", 1, "-2"],
    ["Name,Veto\nAna,maybe", "bad-veto", 2, "maybe"],
    ["Raúl\nrau\u0301l", "duplicate-name", 2, "rau\u0301l"],
    ["Ana <a@example.org>\nAna <b@example.org>", "duplicate-name", 2, "Ana"],
    ["a@example.org, 1\nA@example.org, 2", "conflicting-weight", 2, "a@example.org"],
    ["a@example.org, yes\na@example.org, no", "conflicting-veto", 2, "a@example.org"],
  ])("%j is %s", (text, code, row, value) => {
    const { problems } = readRoster(text);
    expect(problems[0]).toMatchObject({ code, row, value });
    const [message] = problems.map(describeProblem);
    expect(message).toContain(`Row ${row}`);
    expect(message).toContain(value.slice(0, 60));
  });

  test.each([
    ["Ra\ufffdl", "save the file as CSV UTF-8"],
    ["Ana\nBo\nana", "Row 3 repeats the name “ana” from row 1; tell the two apart"],
    ["😀".repeat(101), `“${"😀".repeat(60)}…”`],
  ])("the message for %j", (text, expected) => {
    expect(readRoster(text).problems.map(describeProblem)).toEqual([expect.stringContaining(expected)]);
  });

  test("over 5 MB is refused, counted in bytes", () => {
    expect(readRoster("я".repeat(2_500_001)).problems.map(describeProblem)).toEqual([
      expect.stringContaining("over 5 MB"),
    ]);
  });

  test("the number of seats is not limited", () => {
    expect(seats(Array.from({ length: 20_000 }, (_, n) => `Voter ${n}`).join("\n"))).toHaveLength(20_000);
  });
});
