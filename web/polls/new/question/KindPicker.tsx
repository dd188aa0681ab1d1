import { type ReactNode, useState } from "react";
import { RULES, type RuleKind, textOf } from "../../../../client/rules/index.ts";
import { t } from "../../../messages/index.ts";
import { question as words } from "../../../messages/question.ts";
import { Dialog } from "../../../ui/Dialog.tsx";
import { needsCounting } from "./form.ts";

const KINDS = Object.keys(RULES) as RuleKind[];

interface Props {
  value: RuleKind;
  onChange: (kind: RuleKind) => void;
}

/** Shows the one template in use, so that the others do not lengthen the page. */
export function KindPicker({ value, onChange }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { name, help } = textOf(value).template;
  return (
    <div className="rule-kind">
      <p className="grow" aria-live="polite">
        <strong>{name}</strong> <small>{value === "motion" ? words.kindsHint : help}</small>
      </p>
      <button type="button" className="small" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {words.otherKinds}
      </button>
      {isOpen && (
        <Dialog title={words.kind} onClose={() => setOpen(false)}>
          {(close) => (
            <>
              {Object.entries(words.groups).map(([mode, [heading, about]]) => (
                <section key={mode} className="stack tight">
                  <h3>{heading}</h3>
                  <p className="quiet">{about}</p>
                  <div className="templates">
                    {KINDS.filter((kind) => needsCounting(kind) === (mode === "counted")).map((kind) => (
                      <button
                        key={kind}
                        type="button"
                        aria-current={kind === value}
                        onClick={() => {
                          onChange(kind);
                          close();
                        }}
                      >
                        {textOf(kind).template.name} <small>{textOf(kind).template.help}</small>
                      </button>
                    ))}
                  </div>
                </section>
              ))}
              <button type="button" onClick={close}>
                {t.common.back}
              </button>
            </>
          )}
        </Dialog>
      )}
    </div>
  );
}
