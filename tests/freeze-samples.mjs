// npm run build && node tests/freeze-samples.mjs
//
// Rewrites the samples that frozen.test.ts reads. They stand for data that people already have, so once
// a version is released, a failure there calls for a migration and not for this script.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadCore } from "../dist/cli/device.js";
import { createPoll, extendPoll, pollLinks } from "../dist/client/polls/organise.js";
import { readDeadline, readPollFile } from "../dist/client/polls/poll-file.js";
import { PollSession } from "../dist/client/polls/session.js";
import { holdSeat, standAside, vote } from "../dist/client/polls/vote.js";
import { memoryStore } from "../dist/client/store.js";
import { readSettings } from "../dist/server/settings.js";
import { startServer } from "../dist/server/start.js";

const dataDir = await mkdtemp(join(tmpdir(), "tacit-samples-"));
const server = await startServer(readSettings({ PORT: "0", DATA_DIR: dataDir, LOG_LEVEL: "error" }));
try {
  const session = await halfFinishedPoll();
  const { organiser, seats } = await pollLinks(session);
  const { manifestHash } = session.link;
  const device = {
    organiser: organiser.slice(server.url.length),
    seats: seats.map(({ link }) => link.slice(server.url.length)),
    store: { [`poll-${manifestHash}`]: session.snapshot().history },
  };
  const [{ version }] = await server.db.query("SELECT max(version) AS version FROM schema_migrations");
  await save(
    "open-poll.sql",
    [`-- schema ${version}`, ...(await inserts("polls")), ...(await inserts("parts"))].join("\n"),
  );
  await save("open-poll-device.json", JSON.stringify(device, null, 2));
} finally {
  await server.stop();
  await rm(dataDir, { recursive: true });
}

/** Ana has said yes and Bo no, Ed stands aside, Cy's yes is built but unsent, and Di has yet to come. */
async function halfFinishedPoll() {
  const device = { core: loadCore(), store: memoryStore() };
  const draft = readPollFile({
    title: "Adopt the budget?",
    seats: ["Ana", "Bo", "Cy", "Di", "Ed"],
    questions: [{ rule: { kind: "motion", moreThan: "1/2" } }],
    deadline: "2998-01-01T00:00:00Z",
  }).draft;
  const session = await PollSession.open(device, await createPoll(device, server.url, draft));
  await extendPoll(session, readDeadline("2999-01-01T00:00:00Z"));
  await vote(await holdSeat(session, 0), ["yes"]);
  await vote(await holdSeat(session, 1), ["no"]);
  await standAside(await holdSeat(session, 4));

  const closedTab = new Error("the tab is closed just before sending");
  await vote(await holdSeat(session, 2), ["yes"], ({ phase }) => {
    if (phase === "sending") throw closedTab;
  }).catch((error) => {
    if (error !== closedTab) throw error;
  });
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
