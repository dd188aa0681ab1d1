import type { ReactNode } from "react";
import { t } from "../../../messages/index.ts";
import { Checkbox, Field, Options, Select } from "../../../ui/fields.tsx";
import type { MotionForm } from "./motion.ts";
import type { EditorProps } from "./RuleEditor.tsx";

/** "Nobody objects" is a rule of its own, but people look for it among the ways to pass a motion. */
export function MotionFields({ value, onChange }: EditorProps): ReactNode {
  const { motion } = value;
  const isMotion = value.kind === "motion";
  const change = (changed: Partial<MotionForm>): void =>
    onChange({ ...value, kind: "motion", motion: { ...motion, ...changed } });
  return (
    <Options
      label={t.create.rule}
      options={t.create.presets}
      value={isMotion ? motion.preset : "noObjection"}
      onChange={(preset) =>
        preset === "noObjection" ? onChange({ ...value, kind: "no-objection" }) : change({ preset })
      }
    >
      {isMotion && motion.preset === "custom" && (
        <div className="side-by-side">
          <Select
            label={t.create.comparison}
            options={t.create.comparisons}
            value={motion.comparison}
            onChange={(comparison) => change({ comparison })}
          />
          <Field label={t.create.fraction}>
            {(ties) => (
              <input
                {...ties}
                required
                value={motion.fraction}
                onChange={(event) => change({ fraction: event.target.value })}
              />
            )}
          </Field>
          <Select
            label={t.create.basis}
            options={t.create.bases}
            value={motion.of}
            onChange={(of) => change({ of })}
          />
        </div>
      )}
      {isMotion && (
        <Checkbox
          label={t.create.abstain}
          value={motion.abstain}
          onChange={(abstain) => change({ abstain })}
        />
      )}
    </Options>
  );
}
