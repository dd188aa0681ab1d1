import { type ReactNode, useMemo, useState } from "react";
import type { Member } from "../../client/account/member.ts";
import { readRoster } from "../../client/roster/read.ts";
import { rosterText } from "../../client/roster/write.ts";
import { type Group, groupRoutes } from "../../server/api/groups.ts";
import { t } from "../messages/index.ts";
import { RosterField } from "../polls/new/RosterField.tsx";
import { Confirm } from "../ui/Dialog.tsx";
import { Field } from "../ui/fields.tsx";

interface Props {
  member: Member;
  /** Without an id, a new one. */
  group: Partial<Group>;
  onSaved: () => Promise<unknown>;
  onClose: () => void;
}

export function GroupDialog({ member, group, onSaved, onClose }: Props): ReactNode {
  const [id] = useState(() => group.id ?? crypto.randomUUID());
  const [name, setName] = useState(group.name ?? "");
  const [text, setText] = useState(() => (group.people ? rosterText(group.people) : ""));
  const roster = useMemo(() => readRoster(text), [text]);
  const people = roster.invitees.map(({ row: _, ...person }) => person);

  return (
    <Confirm
      title={group.name ?? t.groups.add}
      action={t.groups.save}
      isDisabled={!name.trim() || people.length === 0 || roster.problems.length > 0}
      onConfirm={() => member.call(groupRoutes.save, { id, name: name.trim(), people }).then(onSaved)}
      onClose={onClose}
    >
      <div className="stack">
        <Field label={t.groups.name}>
          {(ties) => (
            <input
              {...ties}
              dir="auto"
              maxLength={100}
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          )}
        </Field>
        <RosterField label={t.groups.people} text={text} roster={roster} onChange={setText} wantsAddresses />
        <p role="status">{t.groups.size(people.length)}</p>
      </div>
    </Confirm>
  );
}
