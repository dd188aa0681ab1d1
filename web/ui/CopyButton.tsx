import { type ReactNode, useEffect, useState } from "react";
import { t } from "../messages/index.ts";

const FEEDBACK_MS = 2500;

interface Props {
  text: string;
  /** For screen readers, where several such buttons stand together. */
  label?: string;
  className?: string;
}

export function CopyButton({ text, label, className }: Props): ReactNode {
  const [feedback, setFeedback] = useState<string>();
  useEffect(() => {
    const timer = feedback ? setTimeout(() => setFeedback(undefined), FEEDBACK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [feedback]);

  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setFeedback(t.common.copied),
      () => setFeedback(t.common.copyFailed),
    );

  return (
    <button
      type="button"
      className={className}
      aria-label={feedback ? undefined : label}
      aria-live="polite"
      onClick={copy}
    >
      {feedback ?? (label ? t.common.copyShort : t.common.copy)}
    </button>
  );
}
