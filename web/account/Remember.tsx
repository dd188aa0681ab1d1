import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { device } from "../device/index.ts";
import { t } from "../messages/index.ts";
import { Checkbox } from "../ui/fields.tsx";

export function Remember(props: { value: boolean; onChange: (value: boolean) => void }): ReactNode {
  const { data: isDurable = true } = useQuery({ queryKey: ["is-durable"], queryFn: device.store.isDurable });
  if (!isDurable) return <p className="note">{t.account.notDurable}</p>;
  return <Checkbox label={t.account.remember} {...props} />;
}
