// npm start [-- --port N --data DIR]
import { pathToFileURL } from "node:url";
import { main } from "./shell.mjs";
import { build } from "./stages/index.mjs";
import { tacitCommand } from "./stages/node.mjs";

main(async (args) => {
  if (process.env.npm_lifecycle_event === "start") stopWithParent();
  build();
  // This process becomes the server, so there is no go-between for signals to get lost in.
  process.argv = [process.execPath, tacitCommand, "serve", ...args];
  await import(pathToFileURL(tacitCommand).href);
});

/** npm hands a signal to the shell it started us with, and Debian's dies without passing it on. */
function stopWithParent() {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, 250).unref();
}
