import { type Request, Router } from "express";
import { requireAccount } from "../accounts/sessions.ts";
import { invitationRoutes as routes } from "../api/invitations.ts";
import { limitRate } from "../http/limit.ts";
import { serve } from "../http/route.ts";
import { pollOf } from "../polls/routes.ts";
import type { Services } from "../services.ts";
import type { SendLetters } from "./mail.ts";
import { listPolls, lookUpMembers, lostClosers } from "./members.ts";
import { listRecipients, type Owned, prepareMailing, remind, resendInvitation } from "./organiser.ts";

/** A search tells a member which addresses have accounts. Typing a list makes a few dozen. */
const SEARCHES_PER_HOUR = 1000;

export function invitationRouter(services: Services, send: SendLetters): Router {
  const { db } = services;
  const router = Router();
  const owned = async (request: Request): Promise<Owned> => ({
    owner: (await requireAccount(services, request)).id,
    poll: pollOf(request),
  });

  router.post(routes.lookUp.path, limitRate(SEARCHES_PER_HOUR, "searches", "hour"));
  serve(router, routes.lookUp, async ({ emails }, request) => {
    await requireAccount(services, request);
    return { members: await lookUpMembers(db, emails) };
  });
  serve(router, routes.myPolls, async (_input, request) => ({
    polls: await listPolls(db, (await requireAccount(services, request)).id),
  }));
  serve(router, routes.prepare, async (input, request) => ({
    credentials: await prepareMailing(services, await owned(request), input),
  }));
  serve(router, routes.recipients, async (_input, request) => ({
    recipients: await listRecipients(db, await owned(request)),
  }));
  serve(router, routes.resend, async (input, request) => {
    await resendInvitation(services, send, await owned(request), input);
    return { stored: true as const };
  });
  serve(router, routes.remind, async (_input, request) => ({
    reminded: await remind(services, send, await owned(request)),
  }));
  serve(router, routes.lostClosers, async (_input, request) => ({
    closers: await lostClosers(services, pollOf(request)),
  }));
  return router;
}
