import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { t } from "../messages/index.ts";
import { Problem } from "./Problem.tsx";

interface DialogProps {
  title: string;
  onClose: () => void;
  /** Given how to close the dialog, which returns the focus to where it was. */
  children: (close: () => void) => ReactNode;
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children(() => dialog.current?.close())}
    </dialog>
  );
}

interface ConfirmProps {
  title: string;
  /** The label of the button that goes ahead. */
  action: string;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  isDestructive?: boolean;
  isDisabled?: boolean;
  children: ReactNode;
}

/** Asks before an action, runs it, and stays open to show why if it fails. */
export function Confirm({
  title,
  action,
  onConfirm,
  onClose,
  isDestructive,
  isDisabled,
  children,
}: ConfirmProps): ReactNode {
  const run = useMutation({ mutationFn: onConfirm });
  return (
    <Dialog title={title} onClose={onClose}>
      {(close) => (
        <>
          {children}
          {run.error && <Problem error={run.error} />}
          <div className="actions">
            <button type="button" onClick={close}>
              {t.common.back}
            </button>
            <button
              type="button"
              className={isDestructive ? "danger" : "primary"}
              disabled={isDisabled || run.isPending}
              onClick={() => run.mutate(undefined, { onSuccess: close })}
            >
              {action}
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
