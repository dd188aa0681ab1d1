import { type UseQueryOptions, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useSyncExternalStore } from "react";
import type { Progress } from "#wasm/poll.js";
import { hasCode, isTransient } from "../../client/errors.ts";
import { followMotion } from "../../client/meetings/motions.ts";
import type { MeetingSession, MeetingSnapshot } from "../../client/meetings/session.ts";
import type { PollSession } from "../../client/polls/session.ts";
import { MEETING_EVENTS_PATH } from "../../server/api/meetings.ts";
import { POLL_EVENTS_PATH } from "../../server/api/polls.ts";
import { isFinal, useLive } from "../polls/useLive.ts";
import { hasEnded, pauseFor } from "../polls/useLivePoll.ts";

const RETRY_MS = 3000;
/** A room shares one address, and each vote wakes every phone in it. Voting itself does not wait for this. */
const PHONE_PAUSE_MS = 2000;
/** So that a motion that was followed is not verified again for the list of earlier ones. */
const KEPT_MS = 3_600_000;

const noSubscription = (): (() => void) => () => {};

/** A motion's poll, or `null` for as long as the server says that it has none. */
export function motionQuery(session: MeetingSession, index: number): UseQueryOptions<PollSession | null> {
  return {
    queryKey: ["motion", session.link.path, session.snapshot().motions[index]?.manifestHash],
    queryFn: async () => (await followMotion(session, index)) ?? null,
    enabled: index >= 0,
    retry: (_failures, failure) => isTransient(failure),
    retryDelay: RETRY_MS,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: KEPT_MS,
    refetchInterval: ({ state }) => state.data === null && RETRY_MS,
    structuralSharing: false,
  };
}

export function useMotion(session: MeetingSession, index: number): UseQueryResult<PollSession | null> {
  return useQuery(motionQuery(session, index));
}

export interface LiveMeeting {
  snapshot: MeetingSnapshot;
  /** Of the latest motion, or -1. */
  index: number;
  latest?: { poll: PollSession; progress: Progress };
  isLoading: boolean;
  /** The latest motion has not ended. */
  isRunning: boolean;
  /** The log has the latest motion, and the server denies having its poll. */
  isMissing: boolean;
  trouble?: Error;
}

/** Follows the motion while it runs and the log otherwise, on one connection: the log cannot grow meanwhile. */
export function useLiveMeeting(session: MeetingSession): LiveMeeting {
  const snapshot = useSyncExternalStore(session.subscribe, session.snapshot);
  const index = snapshot.motions.length - 1;
  const { data, error, failureReason, isLoading, refetch } = useMotion(session, index);
  const poll = data ?? undefined;
  const progress = useSyncExternalStore(poll?.subscribe ?? noSubscription, () => poll?.snapshot().progress);
  const isUnended = progress !== undefined && !hasEnded(progress.state);
  const pollTrouble = useLive(poll, {
    path: POLL_EVENTS_PATH,
    id: poll?.link.poll,
    isIdle: !isUnended,
    pauseMs: Math.max(poll ? pauseFor(poll) : 0, session.link.access.kind === "seat" ? PHONE_PAUSE_MS : 0),
  });
  const isDeleted = hasCode(pollTrouble, "unknown-poll");
  useEffect(() => {
    if (isDeleted) void refetch();
  }, [isDeleted, refetch]);
  const isRunning = isUnended && !isDeleted;
  const logTrouble = useLive(session, {
    path: MEETING_EVENTS_PATH,
    id: session.link.meeting,
    isIdle: isRunning || isLoading || snapshot.isAdjourned,
  });

  const troubles = [logTrouble, error ?? failureReason ?? undefined, isDeleted ? undefined : pollTrouble];
  return {
    snapshot,
    index,
    latest: poll && progress && !isDeleted ? { poll, progress } : undefined,
    isLoading,
    isRunning,
    isMissing: data === null || isDeleted,
    trouble: troubles.find(isFinal) ?? troubles.find(Boolean),
  };
}
