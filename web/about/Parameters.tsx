import { hex } from "@scure/base";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { FormatVersions } from "#wasm/poll.js";
import { device } from "../device/index.ts";
import { about as words } from "../messages/about.ts";
import { t } from "../messages/index.ts";
import { Problem } from "../ui/Problem.tsx";
import { Working } from "../ui/Working.tsx";

export function Parameters(): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ["parameters"],
    queryFn: () => device.core.parameters(),
  });
  if (error) return <Problem error={error} onRetry={refetch} />;
  if (!data) return <Working label={t.common.loading} />;
  const formats = Object.keys(data.versions) as (keyof FormatVersions)[];
  return (
    <>
      <dl>
        <Value name={words.group} value={data.group} />
        <Value name={words.generator} value={hex.encode(Uint8Array.from(data.generator))} />
        <Value name={words.hashFunction} value={data.hash} />
        <Value name={words.protocol} value={data.protocol} />
      </dl>
      <h3>{words.labels}</h3>
      <ul className="hash-labels" aria-label={words.labels}>
        {data.labels.map((label) => (
          <li key={label} className="badge">
            <code>{label}</code>
          </li>
        ))}
      </ul>
      <h3>{words.versions}</h3>
      <dl className="format-versions">
        {formats.map((format) => (
          <Value key={format} name={words.formats[format]} value={data.versions[format]} />
        ))}
      </dl>
    </>
  );
}

function Value({ name, value }: { name: string; value: string | number }): ReactNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>
        <code>{value}</code>
      </dd>
    </>
  );
}
