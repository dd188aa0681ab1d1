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
    compose: async (request) => ({ to: request.email, ...(await answer(services, request)) }),
  });

  return async ({ email, purpose }) => {
    if (purpose === "register" && !mayRegister(settings, email) && !listsPeople(settings)) {
      throw registrationClosed();
    }
    await db.transaction(async (sql) => {
      await new Counter(site, limits.emailsToAddress, email).spend(sql);
      await new Counter(site, limits.emailsToInbox, inboxOf(email)).spend(sql);
      await queue(sql, [{ email, purpose }]);
    });
  };
}

async function answer(services: Services, { email, purpose }: LinkRequest): Promise<Omit<Letter, "to">> {
  const site = services.site.address();
  const account = await findAccount(services.db, email);
  if (purpose === "reset") {
    return account ? letters.reset(await newLink(services, purpose, email)) : letters.noAccount(site);
  }
  if (account) return letters.alreadyRegistered(site);
  if (!mayRegister(services.settings, email)) return letters.notAllowed(site);
  return letters.confirm(await newLink(services, purpose, email));
}
