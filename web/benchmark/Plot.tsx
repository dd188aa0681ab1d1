import { type ReactNode, useId } from "react";
import { benchmark as words } from "../messages/benchmark.ts";
import { landmarks, type Phase, type VoterTimes } from "./figures.ts";

interface Props {
  title: string;
  voters: VoterTimes[];
  /** From the bottom of each bar up. */
  phases: readonly Phase[];
  withJavaScript?: boolean;
}

const percent = (fraction: number): string => `${100 * fraction}%`;

/** Round numbers from zero, in at most five steps, to cover `highest`. */
function ticksFor(highest: number): number[] {
  const power = 10 ** Math.floor(Math.log10(highest / 5));
  const step = power * ([1, 2, 5].find((factor) => 5 * factor * power >= highest) ?? 10);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}

/** It has no viewBox: places are percentages, so that text and hatching keep their size on any screen. */
export function Plot({ title, voters, phases, withJavaScript }: Props): ReactNode {
  const hatching = useId();
  const paint = (phase: Phase): string | undefined =>
    phase === "reencrypting" ? `url(#${hatching})` : undefined;
  const stacked = (voter: VoterTimes, count: number): number =>
    phases.slice(0, count).reduce((sum, phase) => sum + voter[phase], 0);
  const dots = voters.flatMap(({ position, javascript: time }) =>
    withJavaScript && time !== undefined ? [{ position, time }] : [],
  );
  const heights = [...voters.map((voter) => stacked(voter, phases.length)), ...dots.map(({ time }) => time)];
  const ticks = ticksFor(Math.max(...heights));
  const top = Math.max(...ticks);
  const x = (position: number): string => percent((position - 0.5) / voters.length);
  const y = (time: number): string => percent(1 - time / top);
  const barWidth = voters.length > 30 ? 1 : 0.7;

  return (
    <figure className="plot stack tight">
      <figcaption>{title}</figcaption>
      <ul className="legend">
        {phases.map((phase) => (
          <li key={phase}>
            <svg aria-hidden="true">
              <rect className={phase} width="100%" height="100%" fill={paint(phase)} />
            </svg>
            {withJavaScript ? words.inWasm : words.series[phase]}
          </li>
        ))}
        {withJavaScript && (
          <li>
            <svg aria-hidden="true">
              <circle cx="50%" cy="50%" r="5" />
            </svg>
            {words.series.javascript}
          </li>
        )}
      </ul>
      <svg role="img" aria-label={words.plotInWords(title)}>
        <pattern
          id={hatching}
          width="5"
          height="5"
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect width="5" height="5" />
          <line x1="2.5" x2="2.5" y2="5" />
        </pattern>
        {ticks.map((tick) => (
          <g key={tick} className="tick">
            <line x2="100%" y1={y(tick)} y2={y(tick)} />
            <text x="-6" y={y(tick)}>
              {words.number(tick)}
            </text>
          </g>
        ))}
        {voters.flatMap((voter) =>
          phases.map((phase, index) => (
            <rect
              key={`${voter.position} ${phase}`}
              className={phase}
              fill={paint(phase)}
              x={x(voter.position - barWidth / 2)}
              y={y(stacked(voter, index + 1))}
              width={percent(barWidth / voters.length)}
              height={percent(voter[phase] / top)}
            />
          )),
        )}
        {dots.map(({ position, time }) => (
          <circle key={position} cx={x(position)} cy={y(time)} r="5" />
        ))}
        {(voters.length > 10 ? landmarks(voters.length) : voters.map(({ position }) => position)).map(
          (position) => (
            <text key={position} x={x(position)} y="100%" dy="1.3em">
              {position}
            </text>
          ),
        )}
        <text x="50%" y="100%" dy="2.8em">
          {words.position}
        </text>
      </svg>
    </figure>
  );
}
