import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { Member } from "../../client/account/member.ts";
import { rosterText } from "../../client/roster/write.ts";
import { type Group, groupRoutes } from "../../server/api/groups.ts";
import { SignInForm } from "../account/SignInForm.tsx";
import { useMember } from "../account/useMember.ts";
import { t } from "../messages/index.ts";
import type { Start } from "../polls/new/start.ts";
import { useDirectory } from "../polls/new/useDirectory.ts";
import { SeatName } from "../polls/shared/SeatList.tsx";
import { Confirm } from "../ui/Dialog.tsx";
import { Problem } from "../ui/Problem.tsx";
import { useTitle } from "../ui/useTitle.ts";
import { Working } from "../ui/Working.tsx";
import { GroupDialog } from "./GroupDialog.tsx";
import { useGroups } from "./useGroups.ts";

export default function GroupsPage(): ReactNode {
  const { member, isLoading } = useMember();
  useTitle(t.groups.title);
  return (
    <div className="page">
      <header className="stack tight">
        <h1>{t.groups.title}</h1>
        <p>{t.groups.help}</p>
      </header>
      {member ? (
        <Groups member={member} />
      ) : isLoading ? (
        <Working label={t.common.loading} />
      ) : (
        <SignInForm />
      )}
    </div>
  );
}

function Groups({ member }: { member: Member }): ReactNode {
  const { data: groups, error, refetch } = useGroups(member);
  const [editing, setEditing] = useState<Partial<Group>>();
  const [deleting, setDeleting] = useState<Group>();
  if (!groups)
    return error ? <Problem error={error} onRetry={refetch} /> : <Working label={t.common.loading} />;
  return (
    <>
      {groups.length === 0 && <p className="quiet">{t.groups.none}</p>}
      {groups.map((group) => (
        <GroupCard key={group.id} member={member} group={group}>
          <button type="button" onClick={() => setEditing(group)}>
            {t.groups.edit}
          </button>
          <button type="button" onClick={() => setDeleting(group)}>
            {t.groups.delete}
          </button>
        </GroupCard>
      ))}
      <div className="actions">
        <button
          type="button"
          className={groups.length === 0 ? "primary" : undefined}
          onClick={() => setEditing({})}
        >
          {t.groups.add}
        </button>
      </div>
      {editing && (
        <GroupDialog
          member={member}
          group={editing}
          onSaved={refetch}
          onClose={() => setEditing(undefined)}
        />
      )}
      {deleting && (
        <Confirm
          title={t.groups.deleteTitle(t.isolated(deleting.name))}
          action={t.groups.delete}
          isDestructive
          onConfirm={() => member.call(groupRoutes.delete, { id: deleting.id }).then(() => refetch())}
          onClose={() => setDeleting(undefined)}
        >
          <p>{t.groups.deleteHelp}</p>
        </Confirm>
      )}
    </>
  );
}

function GroupCard({
  member,
  group: { id, name, people },
  children,
}: {
  member: Member;
  group: Group;
  children: ReactNode;
}): ReactNode {
  const { data: directory, error, refetch } = useDirectory(member, people);
  const inviting = useMutation({ mutationFn: () => member.call(groupRoutes.invite, { id }) });
  const statuses = people.map(({ email }) =>
    !email ? "noAddress" : directory?.registered.has(email) ? "registered" : "unregistered",
  );
  const count = (wanted: string): number => statuses.filter((status) => status === wanted).length;

  return (
    <section className="card stack" aria-label={name}>
      <h2 dir="auto">{name}</h2>
      {error && <Problem error={error} onRetry={refetch} />}
      <details>
        <summary>
          {directory ? t.groups.count(people.length, count("registered")) : t.groups.size(people.length)}
        </summary>
        <ul className="rows">
          {directory &&
            people.map((person, index) => (
              <li key={person.name}>
                <SeatName seat={person} email={person.email} />
                <span className={statuses[index] === "registered" ? "badge on" : "badge"}>
                  {t.groups.status[statuses[index] ?? "noAddress"]}
                </span>
              </li>
            ))}
        </ul>
      </details>
      {inviting.error && <Problem error={inviting.error} />}
      {inviting.data && (
        <p role="status">
          {t.groups.invited(inviting.data.invited)}{" "}
          {inviting.data.notAllowed.length > 0 &&
            t.groups.notAllowed(t.listOfNames(inviting.data.notAllowed))}
        </p>
      )}
      <div className="actions">
        <Link className="button primary" to="/new" state={{ names: rosterText(people) } satisfies Start}>
          {t.groups.newPoll}
        </Link>
        {directory && count("unregistered") > 0 && !inviting.data && (
          <button type="button" disabled={inviting.isPending} onClick={() => inviting.mutate()}>
            {t.groups.invite(count("unregistered"))}
          </button>
        )}
        {children}
      </div>
    </section>
  );
}
