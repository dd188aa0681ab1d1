/** For an index that earlier checks have put in range. */
export function item<T>(list: ArrayLike<T>, index: number): T {
  const found = list[index];
  if (found === undefined) throw new RangeError(`no item ${index} among ${list.length}`);
  return found;
}

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

export const isDistinct = (values: unknown[]): boolean => new Set(values).size === values.length;

/** Cuts a list into pieces of `size`, which divides its length. */
export const pieces = <T>(list: T[], size: number): T[][] =>
  times(list.length / size, (index) => list.slice(index * size, (index + 1) * size));
