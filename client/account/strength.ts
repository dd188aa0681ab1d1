import type { ZxcvbnFactory } from "@zxcvbn-ts/core";
import { TacitError } from "../errors.ts";

/** The highest score, about 10¹⁰ guesses: whoever holds the database can guess without any rate limit. */
const REQUIRED_SCORE = 4;
/** Scoring takes time that grows fast with the length. */
const SCORED_LENGTH = 72;

let estimator: ZxcvbnFactory | undefined;

/** The dictionaries are large, so they load only when a password is chosen. */
async function loadEstimator(): Promise<ZxcvbnFactory> {
  const [core, common, english] = await Promise.all([
    import("@zxcvbn-ts/core"),
    import("@zxcvbn-ts/language-common"),
    import("@zxcvbn-ts/language-en"),
  ]).catch(() => {
    throw new TacitError("offline", "the password check could not be downloaded");
  });
  return new core.ZxcvbnFactory({
    dictionary: { ...common.dictionary, ...english.dictionary },
    graphs: common.adjacencyGraphs,
    translations: english.translations,
    maxLength: SCORED_LENGTH,
  });
}

/** `personal` is what a guesser would try first, such as the name and the address. */
export async function requireStrongPassword(password: string, personal: string[]): Promise<void> {
  estimator ??= await loadEstimator();
  const words = personal.flatMap((text) => [text, ...text.split(/[^\p{L}\p{N}]+/u)]).filter(Boolean);
  const { score, feedback } = estimator.check(password.normalize("NFC"), ["tacit", ...words]);
  if (score >= REQUIRED_SCORE) return;
  const reason = feedback.warning ?? undefined;
  const message = ["this password is too easy to guess.", reason, "Try four or more unrelated words"];
  throw new TacitError("weak-password", message.filter(Boolean).join(" "), "device", { reason });
}
