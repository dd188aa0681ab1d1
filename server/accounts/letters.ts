import type { Letter } from "../email/mailer.ts";
import { LINK_HOURS } from "./links.ts";

type Wording = Omit<Letter, "to">;

const WORKS_ONCE = `The link works once, for ${LINK_HOURS} hours.`;
const NOT_YOU = "If you did not ask for this, ignore it. Nothing has changed.";

export const letters = {
  confirm: (url: string): Wording => ({
    subject: "Confirm your address for Tacit",
    paragraphs: ["To finish creating your account, choose a name and a password."],
    action: { label: "Create my account", url },
    notes: [WORKS_ONCE, NOT_YOU],
  }),
  alreadyRegistered: (site: string): Wording => ({
    subject: "You already have a Tacit account",
    paragraphs: [
      "Someone asked to create an account for this address, but it has one already.",
      "If you have forgotten the password, you can reset it from the sign-in page.",
    ],
    action: { label: "Sign in", url: `${site}/account/sign-in` },
    notes: [NOT_YOU],
  }),
  notAllowed: (site: string): Wording => ({
    subject: "This address cannot register with Tacit",
    paragraphs: [
      `Only certain addresses can have an account at ${site}, and this is not one of them.`,
      "Try another address of yours, or ask whoever runs the server.",
    ],
    notes: [NOT_YOU],
  }),
  reset: (url: string): Wording => ({
    subject: "Reset your Tacit password",
    paragraphs: [
      "Have your recovery code ready. With it you keep your keys, and with them your seats in open polls.",
    ],
    action: { label: "Choose a new password", url },
    notes: [WORKS_ONCE, NOT_YOU],
  }),
  noAccount: (site: string): Wording => ({
    subject: "There is no Tacit account for this address",
    paragraphs: [
      `Someone asked to reset a password at ${site}, but this address has no account there.`,
      "You may have registered with another address.",
    ],
    notes: [NOT_YOU],
  }),
};
