import type { Command } from "commander";
import type { Member } from "../../client/account/member.ts";
import {
  acceptKey,
  halvesOf,
  ownNumber,
  type Person,
  type Pin,
  safetyNumber,
  standingOf,
} from "../../client/account/pins.ts";
import { nameKey } from "../../client/roster/text.ts";
import { confirm, printable, report, type YesOption } from "../io.ts";

const STANDINGS = {
  changed: "KEY CHANGED; this is the number of the new key",
  namesake: "shares a name with someone else, and is not compared",
  compared: "compared",
  unchecked: "not compared",
};

/** The key that awaits the member's word: a new one if there is one, or else the pinned one. */
function candidateOf({ offered, account, identity, name }: Pin): Person {
  return offered ?? { account, identity, name };
}

export async function listPeople(command: Command, member: Member): Promise<void> {
  const people = await Promise.all(
    (await member.readData()).pins.map(async (pin) => ({
      account: pin.account,
      name: pin.name,
      emails: pin.emails,
      standing: standingOf(pin),
      safetyNumber: await safetyNumber(member, candidateOf(pin)),
    })),
  );
  const lines = people.flatMap(({ account, name, emails, standing, safetyNumber }) => [
    printable(`${name} (${emails.join(", ") || account}): ${STANDINGS[standing]}`),
    `  ${safetyNumber}`,
  ]);
  report(
    command,
    people,
    people.length > 0 ? lines : ["You have not shared a poll with another member yet."],
  );
}

export async function acceptKeyOf(
  command: Command,
  member: Member,
  who: string,
  options: YesOption & { number?: string },
): Promise<void> {
  const person = candidateOf(findPin((await member.readData()).pins, who));
  const name = printable(person.name);
  const [number, own] = [await safetyNumber(member, person), await ownNumber(member)];
  if (options.number === undefined) {
    await confirm(
      `Your safety number with ${name} is\n  ${number}\nAccept it only if they see the same.`,
      options.yes,
    );
  } else {
    const digits = (text: string): string => text.replace(/\D/g, "");
    const proofs = [number, ...halvesOf(number).filter((half) => half !== own)];
    if (!proofs.map(digits).includes(digits(options.number))) {
      throw new Error(
        `That number does not belong to the key that you have for ${name}. Nothing was changed.`,
      );
    }
  }
  await acceptKey(member, person);
  report(command, { account: person.account, safetyNumber: number }, [`The key of ${name} is accepted.`]);
}

function findPin(pins: Pin[], who: string): Pin {
  const labelsOf = ({ account, name, otherNames, emails, offered }: Pin): string[] => [
    account,
    name,
    ...otherNames,
    ...emails,
    ...(offered ? [offered.name] : []),
  ];
  const [pin, ...others] = pins.filter((each) => labelsOf(each).map(nameKey).includes(nameKey(who)));
  if (!pin) throw new Error(`You know nobody as "${who}". See \`tacit account people\`.`);
  if (others.length > 0)
    throw new Error(`You know several people as "${who}". Give an address or account id.`);
  return pin;
}
