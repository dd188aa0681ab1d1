import { type ReactNode, useEffect, useRef } from "react";
import { useTitle } from "../ui/useTitle.ts";

/** For a step that replaces a form. It takes the focus, which the form's button had. */
export function StepHeading({ title }: { title: string }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useTitle(title);
  useEffect(() => heading.current?.focus(), []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {title}
    </h1>
  );
}
