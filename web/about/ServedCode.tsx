import { useQuery } from "@tanstack/react-query";
import { Fragment, type ReactNode, useState } from "react";
import { about as words } from "../messages/about.ts";
import { Problem } from "../ui/Problem.tsx";
import { Working } from "../ui/Working.tsx";
import { type HashedCode, hashCode } from "./hashCode.ts";

export function ServedCode(): ReactNode {
  const [done, setDone] = useState(0);
  const { data, error, refetch } = useQuery({ queryKey: ["code"], queryFn: () => hashCode(setDone) });
  if (error) return <Problem error={error} onRetry={refetch} />;
  if (data) return <Hashes {...data} />;
  return (
    <>
      <Working label={words.hashing} />
      <progress value={done} aria-label={words.hashing} />
    </>
  );
}

function Hashes({ served, differing, matches }: HashedCode): ReactNode {
  return (
    <>
      <dl>
        <dt>{words.hash}</dt>
        <dd>
          <code>{served.hash}</code>
        </dd>
      </dl>
      {matches ? (
        <p>{words.matches(served.files.length)}</p>
      ) : (
        <div className="note problem" role="alert">
          <strong>{words.differs}</strong>
          <p>{differing.length > 0 ? <code>{differing.join(", ")}</code> : words.wrongHash}</p>
          <p>{words.differsHelp}</p>
        </div>
      )}
      <details>
        <summary>{words.everyFile}</summary>
        <dl className="quiet">
          {served.files.map(({ name, sha256 }) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>
                <code>{sha256}</code>
              </dd>
            </Fragment>
          ))}
        </dl>
      </details>
    </>
  );
}
