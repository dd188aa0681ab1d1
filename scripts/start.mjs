// npm start [-- --port N --data DIR]
import { pathToFileURL } from "node:url";
import { main } from "./shell.mjs";
import { build } from "./stages/index.mjs";
import { tacitCommand } from "./stages/node.mjs";

main(async (args) => {
  build();
  // This process becomes the server, so signals reach it directly and killing it leaves no orphan.
  process.argv = [process.execPath, tacitCommand, "serve", ...args];
  await import(pathToFileURL(tacitCommand).href);
});
