import type { ReactNode } from "react";

export function Working({ label }: { label: string }): ReactNode {
  return (
    <p className="working" role="status">
      <span className="spinner" aria-hidden="true" />
      {label}
    </p>
  );
}
