import type { UseQueryResult } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import type { Draft } from "#wasm/poll.js";
import type { Member } from "../../../client/account/member.ts";
import type { Directory } from "../../../client/members/directory.ts";
import { type Roster, readRoster } from "../../../client/roster/read.ts";
import { draftOf, type Form, type FormSeat, type Sender, seatsOf } from "./form.ts";
import { useDirectory } from "./useDirectory.ts";

const NOBODY: Directory = { registered: new Map(), changed: [], unexpected: [] };

/** In characters. A longer list is too slow to work through at every key. */
const LONG_LIST = 5000;
const TYPING_PAUSE_MS = 400;

interface Drafting {
  roster: Roster;
  lookUp: UseQueryResult<Directory | undefined>;
  sender: Sender | undefined;
  seats: FormSeat[];
  filled: ReturnType<typeof draftOf>;
  /** The same poll, if it were counted. */
  countedDraft: () => Draft | undefined;
  /** Until then, the rest describes the form as it was before the latest typing. */
  isSettled: boolean;
}

/** All that follows from the form and takes time in proportion to the list. */
export function useDraft(typed: Form, mailer: Member | undefined): Drafting {
  const form = useSettled(typed, typed.names.length > LONG_LIST);
  const roster = useMemo(() => readRoster(form.names), [form.names]);
  const lookUp = useDirectory(mailer, roster.invitees);
  const [email, directory] = [mailer?.email, lookUp.data ?? NOBODY];
  const drafted = useMemo(() => {
    const sender = email === undefined ? undefined : { email, directory };
    const seats = seatsOf(form, roster, sender);
    function countedDraft(): Draft | undefined {
      const counted = draftOf({ ...form, prefersCounted: true }, roster, seats, sender);
      return "draft" in counted ? counted.draft : undefined;
    }
    return { sender, seats, filled: draftOf(form, roster, seats, sender), countedDraft };
  }, [form, roster, email, directory]);
  return { ...drafted, roster, lookUp, isSettled: form === typed };
}

function useSettled<T>(value: T, waits: boolean): T {
  const [settled, setSettled] = useState(value);
  if (!waits && settled !== value) setSettled(value);
  useEffect(() => {
    if (!waits) return;
    const timer = setTimeout(() => setSettled(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value, waits]);
  return waits ? settled : value;
}
