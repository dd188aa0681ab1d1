import type { ReactNode } from "react";
import { type QuestionForm, settingsOf, typedIn } from "./form.ts";
import { KindPicker } from "./KindPicker.tsx";
import { MotionFields } from "./MotionFields.tsx";
import { SettingField } from "./SettingField.tsx";
import "./question.css";

export interface EditorProps {
  value: QuestionForm;
  onChange: (value: QuestionForm) => void;
}

/** One question's kind and settings. Its text is the caller's. */
export function RuleEditor({ value, onChange, seats }: EditorProps & { seats: number }): ReactNode {
  const settings = settingsOf(value.kind);
  return (
    <div className="stack">
      <KindPicker value={value.kind} onChange={(kind) => onChange({ ...value, kind })} />
      {(value.kind === "motion" || value.kind === "no-objection") && (
        <MotionFields value={value} onChange={onChange} />
      )}
      {settings.length > 0 && (
        <div className="rule-settings">
          {settings.map(([, setting]) => (
            <SettingField
              key={setting.label}
              setting={setting}
              seats={seats}
              value={typedIn(value, setting)}
              onChange={(typed) => onChange({ ...value, typed: { ...value.typed, [setting.label]: typed } })}
            />
          ))}
        </div>
      )}
    </div>
  );
}
