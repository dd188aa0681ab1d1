import type { Command } from "commander";
import { report } from "./io.ts";

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("run the server and the web app")
    .option("--port <number>", "where to listen (default: PORT, or 3000)")
    .option("--data <folder>", "where the embedded database lives (default: DATA_DIR, or ./tacit-data)")
    .action(async ({ port, data }: { port?: string; data?: string }, command: Command) => {
      // Loaded here so that the other commands start quickly.
      const { readSettings } = await import("../server/settings.ts");
      const { startServer } = await import("../server/start.ts");
      const { env } = process;
      const server = await startServer(
        readSettings({ ...env, PORT: port ?? env.PORT, DATA_DIR: data ?? env.DATA_DIR }),
      );
      for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => void server.stop());
      report(command, { url: server.url }, [`Tacit is ready at ${server.url}`]);
    });
}
