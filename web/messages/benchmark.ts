const number = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export const benchmark = {
  title: "Benchmark",
  intro:
    "Times Tacit's cryptography on this device, in WebAssembly and in JavaScript. The results stay here.",
  sizeLabel: "Size of the poll",
  size: (voters: number) => `${voters} voters`,
  run: "Run the benchmark",
  stop: "Stop",
  advice: "Keep this tab in front. Ten voters take seconds; a hundred can take minutes.",
  progress: "Progress",
  stages: {
    loading: "Loading…",
    primitives: "Step 1 of 4: timing the primitives…",
    warming: "Step 2 of 4: warming up…",
    voting: "Step 3 of 4: timing each voter…",
    checking: "Step 4 of 4: checking the outcome…",
  },
  stopped: "Stopped.",
  finished: (yes: number, voters: number) =>
    `Finished. ${yes} of ${voters} voted yes, and both verifiers found that the motion passed.`,
  librariesDiffer: (operation: string) =>
    `the two libraries gave different answers: ${operation.toLowerCase()}`,
  refused: (reason: string) => `the second verifier refused the benchmark's record: ${reason}`,
  wrongOutcome: "a verifier did not find that the motion passed, though most voted yes",

  poll: (voters: number) => `A poll of ${voters} voters`,
  phasesPlot: "Milliseconds for each voter, in WebAssembly",
  phasesHelp:
    "A voter verifies the poll and all earlier votes, and re-encrypts the table while reading the question. Only proving waits for the click, unless someone else votes meanwhile.",
  verifiersPlot: "Milliseconds to verify, beside JavaScript",
  verifiersHelp: "JavaScript is the second verifier, on the same records. It cannot vote.",
  fewPositions: (positions: number[]) =>
    `To save time, it was timed only for voters ${new Intl.ListFormat("en-GB").format(positions.map(String))}.`,
  plotInWords: (title: string) => `${title}. The same figures are under "The numbers".`,
  position: "Position in the order of voting",
  series: {
    verifying: "Verifying",
    reencrypting: "Re-encrypting",
    proving: "Proving",
    javascript: "Verifying in JavaScript",
  },
  inWasm: "Verifying in WebAssembly",
  numbers: "The numbers",
  pollCaption: "Milliseconds by position",
  verifiersCaption: "Milliseconds for each verifier",
  voter: "Voter",
  total: "Total",
  notTimed: "not timed",
  pollMethod:
    "A hidden majority vote with 2 of 3 closers, on one thread, after a warm-up. Short work is repeated and averaged. Downloading and starting the code are left out, so a first visit is slower.",

  primitives: "Primitives",
  primitivesCaption: "Microseconds per point",
  operation: "Operation",
  wasm: "Wasm",
  javascript: "JavaScript",
  ratio: "Ratio",
  primitiveNames: {
    variableBase: "Variable-base multiplication",
    fixedBase: "Fixed-base multiplication",
    decompression: "Decompression",
    compression: "Compression",
    multiScalar: "Multi-scalar multiplication",
  },
  primitivesMethod: (points: number) =>
    `ristretto255 in curve25519-dalek and in @noble/curves, on the same inputs, best of three. The first two use each library's method for secret scalars. The last is over ${points} points, in variable time.`,

  published: "Canon-MPC, on other hardware",
  publishedHelp:
    "Jarrous and Pinkas published these times in 2013, for a 2.5 GHz Core i5 and a 1024-bit group. They were not measured here, so any gap is partly one of hardware.",
  publishedCaption: "Milliseconds, from the quickest voter to the slowest",
  voters: "Voters",
  canon: "Canon-MPC, as published",
  thisDevice: "Tacit, on this device",
  manual: "Tacit's own figures, and their method",

  number,
  times: (ratio: number) => `${ratio.toFixed(1)}×`,
  range: (least: number, most: number) => `${number(least)}–${number(most)}`,
};
