export interface Fraction {
  numerator: number;
  denominator: number;
}

/** Reads "2/3" or "60%". Whether the fraction is allowed is for the core to say. */
export function readFraction(text: string): Fraction | undefined {
  const match = text.trim().match(/^(\d{1,6}) ?(?:\/ ?(\d{1,6})|%)$/);
  return match ? { numerator: Number(match[1]), denominator: Number(match[2] ?? 100) } : undefined;
}
