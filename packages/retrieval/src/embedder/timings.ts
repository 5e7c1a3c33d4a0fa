const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

/** A wait that doubles with each failure in a row. */
export interface BackOff {
  first: number;
  longest: number;
}

/** Every wait of the embedders, in milliseconds. */
export const TIMINGS = {
  /** Between progress reports, and between looks at another process's download. */
  progress: 250,
  /** A download that brings no byte for this long has failed. */
  stall: 30 * SECOND,
  /** Between looks at whether a failed download is due again, or was made by another process. */
  recheck: 5 * SECOND,
  modelDamaged: { first: SECOND, longest: MINUTE },
  hubUnreachable: { first: 30 * SECOND, longest: 30 * MINUTE },
  hubRefused: { first: HOUR, longest: 24 * HOUR },
  /** For a service's answer to one batch. */
  request: MINUTE,
  /** For its answer to one word, asked after a caller gave up. */
  check: 15 * SECOND,
  serviceBusy: { first: 250, longest: 10 * SECOND },
  serviceDown: { first: 500, longest: 15 * SECOND },
};
export type Timings = typeof TIMINGS;

export function waitAfter(failures: number, { first, longest }: BackOff): number {
  return Math.min(longest, first * 2 ** (failures - 1));
}
