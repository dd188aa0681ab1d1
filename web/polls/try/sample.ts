import type { Device } from "../../../client/device.ts";
import { createPoll, pollLinks } from "../../../client/polls/organise.ts";
import { PollSession } from "../../../client/polls/session.ts";
import { memoryStore } from "../../../client/store.ts";
import { device } from "../../device/index.ts";
import { t } from "../../messages/index.ts";

export interface Sample {
  organiser: PollSession;
  /** Each seat verifies for itself, from its own link, as on five devices. */
  seats: PollSession[];
}

/** The sample's secrets die with this page, so its memory lasts as long as any history is needed. */
const pretendDevice = (): Device => ({
  core: device.core,
  store: { ...memoryStore(), isDurable: async () => true },
});

export async function createSample(): Promise<Sample> {
  const organisersDevice = pretendDevice();
  const link = await createPoll(
    organisersDevice,
    location.origin,
    {
      title: t.sample.question,
      questions: [
        {
          text: "",
          rule: {
            kind: "motion",
            comparison: "moreThan",
            numerator: 1,
            denominator: 2,
            of: "cast",
            abstain: false,
          },
        },
      ],
      seats: t.sample.names.map((name) => ({ name, kind: "link", weight: 1, veto: false })),
      closers: [{ kind: "organiser" }],
    },
    { sample: true },
  );
  const organiser = await PollSession.open(organisersDevice, link);
  const seats = (await pollLinks(organiser)).seats.map(({ link: seatLink = "" }) => {
    const { pathname, hash } = new URL(seatLink);
    return PollSession.open(pretendDevice(), location.origin + pathname + hash);
  });
  return { organiser, seats: await Promise.all(seats) };
}
