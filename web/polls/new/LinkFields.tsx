import type { ReactNode } from "react";
import { Link } from "react-router";
import { t } from "../../messages/index.ts";
import { Checkbox, Options } from "../../ui/fields.tsx";
import type { FormSeat } from "./form.ts";
import type { FormProps } from "./SeatFields.tsx";

/** How people get in. Only someone who is signed in can have the server send email. */
export function LinkFields({
  form,
  change,
  seats,
  isSignedIn,
}: FormProps & { seats: FormSeat[]; isSignedIn: boolean }): ReactNode {
  const { email: _, ...byHand } = t.create.linkKinds;
  const options: Record<string, string[]> = isSignedIn ? t.create.linkKinds : byHand;
  const hasUnregistered = seats.some(({ email, kind }) => email && kind !== "member");
  return (
    <Options
      label={t.create.links}
      options={options}
      value={form.links}
      onChange={(links) => change({ links: links as typeof form.links })}
    >
      {form.links === "shared" && <p className="note">{t.create.sharedWarning}</p>}
      {form.links === "email" && hasUnregistered && (
        <Checkbox
          label={t.create.mailsUnregistered}
          value={form.mailsUnregistered}
          onChange={(mailsUnregistered) => change({ mailsUnregistered })}
        />
      )}
      {!isSignedIn && (
        <p className="quiet">
          {t.create.signInToEmail} <Link to="/account/sign-in">{t.create.signIn}</Link>
        </p>
      )}
    </Options>
  );
}
