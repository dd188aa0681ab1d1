import type { LinkPurpose } from "../api/accounts.ts";
import type { Letter } from "../email/mailer.ts";
import type { Services } from "../services.ts";
import { Counter, inboxOf, limits } from "./counters.ts";
import { letters } from "./letters.ts";
import { newLink } from "./links.ts";
import { listsPeople, mayRegister, registrationClosed } from "./policy.ts";
import { findAccount } from "./storage.ts";

interface LinkRequest {
  email: string;
  purpose: LinkPurpose;
}

/** A request only queues a job. Whether the address has an account is looked up later, when nobody is waiting. */
export function defineLinkEmails(services: Services): (request: LinkRequest) => Promise<void> {
  const { db, mailer, settings, site } = services;
  const queue = mailer.define<LinkRequest>({
    name: "account-link",
    async compose(request) {
      const letter = await answer(services, request);
      return letter && { to: request.email, ...letter };
    },
  });

  return async ({ email, purpose }) => {
    if (purpose === "register" && !mayRegister(settings, email) && !listsPeople(settings)) {
      throw registrationClosed();
    }
    await db.transaction(async (sql) => {
      // Apart for each purpose, so that whoever uses up the count has at least had real links sent.
      await new Counter(site, limits.emailsToAddress, `${purpose} ${email}`).spend(sql);
      if (purpose === "register") await inboxCounter(services, email).spend(sql);
      await queue(sql, [{ email, purpose }]);
    });
  };
}

const inboxCounter = ({ site }: Services, email: string): Counter =>
  new Counter(site, limits.emailsToInbox, inboxOf(email));

async function answer(
  services: Services,
  { email, purpose }: LinkRequest,
): Promise<Omit<Letter, "to"> | undefined> {
  const site = services.site.address();
  const account = await findAccount(services.db, email);
  if (purpose === "reset") {
    if (account) return letters.reset(await newLink(services, purpose, email));
    // Counted only here, so that requests for variants of an address cannot hold up its owner's reset.
    return (await inboxCounter(services, email).trySpend(services.db)) ? letters.noAccount(site) : undefined;
  }
  if (account) return letters.alreadyRegistered(site);
  if (!mayRegister(services.settings, email)) return letters.notAllowed(site);
  return letters.confirm(await newLink(services, purpose, email));
}
