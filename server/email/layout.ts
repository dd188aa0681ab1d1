import type { LetterContent } from "../api/email.ts";
import type { Letter } from "./mailer.ts";

const LINE_BREAK = /\r\n|[\r\v\f\u0085\u2028\u2029]/g;
const OTHER_CONTROLS = /[^\P{Cc}\n\t]/gu;

const printable = (text: string): string => text.replace(LINE_BREAK, "\n").replace(OTHER_CONTROLS, "");
const oneLine = (text: string): string => printable(text).replace(/[\n\t]+/g, " ");

export function contentOf(letter: Letter, optOutUrl: string | undefined): LetterContent {
  const { to, subject, paragraphs, action, notes = [] } = letter;
  return {
    to,
    subject: oneLine(subject),
    paragraphs: paragraphs.map(printable),
    action: action && { label: oneLine(action.label), url: new URL(action.url).href },
    notes: notes.map(printable),
    optOut: optOutUrl ? { label: "Stop emails like this one", url: optOutUrl } : undefined,
  };
}

export function asText({ paragraphs, action, notes, optOut }: LetterContent): string {
  // On a line of its own, a link survives wrapping and picks up no punctuation.
  const linked = (link: LetterContent["action"]): string[] => (link ? [`${link.label}:\n${link.url}`] : []);
  return `${[...paragraphs, ...linked(action), ...notes, ...linked(optOut)].join("\n\n")}\n`;
}

// Mail programs drop style sheets, so every style is inline.
const STYLE = {
  body: "margin:0;padding:16px;background:#f8f7f3;color:#1d2422",
  column:
    "max-width:560px;margin:0 auto;font:16px/1.55 -apple-system,'Segoe UI',Roboto,Arial,sans-serif;" +
    "word-wrap:break-word;overflow-wrap:anywhere",
  name: "margin:4px 0 14px;font-size:18px;font-weight:600;color:#0f6b62",
  card: "margin:0 0 18px;padding:22px 20px 6px;border:1px solid #dfddd4;border-radius:14px;background:#ffffff",
  paragraph: "margin:0 0 16px",
  action: "margin:22px 0",
  button:
    "display:inline-block;padding:13px 24px;border-radius:10px;background:#0f6b62;color:#ffffff;" +
    "font-weight:600;text-decoration:none",
  note: "margin:0 0 12px;font-size:14px;color:#565f5c",
  quietLink: "color:#565f5c",
};

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "\n": "<br>",
};
const escaped = (text: string): string => text.replace(/[&<>"\n]/g, (character) => ENTITIES[character] ?? "");

export function asHtml({ subject, paragraphs, action, notes, optOut }: LetterContent): string {
  // Unlike dir="auto", this keeps an English sentence left to right when it starts with an isolated Hebrew name.
  const block = (style: string, html: string): string =>
    `<p style="unicode-bidi:plaintext;${style}">${html}</p>`;
  const anchor = (style: string, { label, url }: { label: string; url: string }): string =>
    `<a href="${escaped(url)}" style="${style}">${escaped(label)}</a>`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(subject)}</title>
</head>
<body style="${STYLE.body}">
<div style="${STYLE.column}">
${block(STYLE.name, "Tacit")}
<div style="${STYLE.card}">
${paragraphs.map((text) => block(STYLE.paragraph, escaped(text))).join("\n")}
${action ? block(STYLE.action, anchor(STYLE.button, action)) : ""}
</div>
${notes.map((text) => block(STYLE.note, escaped(text))).join("\n")}
${optOut ? block(STYLE.note, anchor(STYLE.quietLink, optOut)) : ""}
</div>
</body>
</html>
`;
}
