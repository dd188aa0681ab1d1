import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { text } from "node:stream/consumers";

export interface PasswordOption {
  passwordStdin?: boolean;
}

/** Never an argument, which other users can see and the shell remembers. */
export async function readPassword(
  { passwordStdin }: PasswordOption,
  { isNew = false } = {},
): Promise<string> {
  if (passwordStdin) return (await text(process.stdin)).replace(/\r?\n$/, "");
  if (!process.stdin.isTTY)
    throw new Error("There is no terminal to ask for the password. Use --password-stdin.");
  const password = await askUnseen(isNew ? "Choose a password: " : "Password: ");
  if (isNew && password !== (await askUnseen("Type it again: ")))
    throw new Error("The two passwords differ.");
  return password;
}

async function askUnseen(prompt: string): Promise<string> {
  const nowhere = new Writable({ write: (_echo, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: nowhere, terminal: true, historySize: 0 });
  process.stderr.write(prompt);
  try {
    for await (const line of terminal) return line;
    throw new Error("No password was given.");
  } finally {
    terminal.close();
    process.stderr.write("\n");
  }
}
