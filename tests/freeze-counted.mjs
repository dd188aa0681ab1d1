// npm run build && node tests/freeze-counted.mjs
//
// Rewrites the samples that frozen-counted.test.ts reads. Once a version is released, a failure there calls for a
// migration and not for this script.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadCore } from "../dist/cli/device.js";
import { createPoll, pollLinks } from "../dist/client/polls/organise.js";
import { readPollFile } from "../dist/client/polls/poll-file.js";
import { PollSession } from "../dist/client/polls/session.js";
import { holdSeat, standAside, vote } from "../dist/client/polls/vote.js";
import { memoryStore } from "../dist/client/store.js";
import { readSettings } from "../dist/server/settings.js";
import { startServer } from "../dist/server/start.js";

const dataDir = await mkdtemp(join(tmpdir(), "tacit-samples-"));
const server = await startServer(readSettings({ PORT: "0", DATA_DIR: dataDir, LOG_LEVEL: "error" }));
try {
  const session = await runningPoll();
  const { organiser, seats } = await pollLinks(session);
  const device = {
    organiser: organiser.slice(server.url.length),
    seats: seats.map(({ link }) => link.slice(server.url.length)),
    store: { [`poll-${session.link.manifestHash}`]: session.snapshot().history },
  };
  const [{ version }] = await server.db.query("SELECT max(version) AS version FROM schema_migrations");
  const rows = await Promise.all(["polls", "parts", "voters", "ballots"].map(inserts));
  await save("counted-poll.sql", [`-- schema ${version}`, ...rows.flat()].join("\n"));
  await save("counted-poll-device.json", JSON.stringify(device, null, 2));
} finally {
  await server.stop();
  await rm(dataDir, { recursive: true });
}

/**
 * Ana has changed from Oslo to Rome, and Ed stands aside. Bo's change from Oslo to Rome is built but unsent, Cy's
 * Bern is only chosen, and Di has yet to come. The checkpoint lags behind the urn.
 */
async function runningPoll() {
  const device = { core: loadCore(), store: memoryStore() };
  const { draft } = readPollFile({
    title: "Where shall we meet?",
    counted: true,
    seats: [{ name: "Ana", weight: 3 }, "Bo", "Cy", "Di", "Ed"],
    questions: [{ rule: { kind: "pick-one", options: ["Oslo", "Rome", "Bern"] } }],
  });
  const session = await PollSession.open(device, await createPoll(device, server.url, draft));
  const closedTab = new Error("the tab is closed");
  const choose = async (seat, choice, closeAt) =>
    vote(await holdSeat(session, seat), [choice], ({ phase }) => {
      if (phase === closeAt) throw closedTab;
    }).catch((error) => {
      if (error !== closedTab) throw error;
    });
  await choose(0, "Oslo");
  await standAside(await holdSeat(session, 4));
  await choose(1, "Oslo");
  await choose(0, "Rome");
  await choose(1, "Rome", "sending");
  await choose(2, "Bern", "sealing");
  return session;
}

async function inserts(table) {
  const literal = (value) => (value === null ? "NULL" : `'${value}'`);
  const rows = await server.db.query(`SELECT to_json(t) AS row FROM ${table} t`);
  return rows.map(
    ({ row }) =>
      `INSERT INTO ${table} (${Object.keys(row).join(", ")})\nVALUES (${Object.values(row).map(literal).join(", ")});`,
  );
}

function save(name, text) {
  return writeFile(new URL(`samples/${name}`, import.meta.url), `${text}\n`);
}
