import { z } from 'zod';

export const TIME_UNITS = ['hour', 'day', 'week', 'month', 'year'] as const;
export type TimeUnit = (typeof TIME_UNITS)[number];

export const rowFilter = z.object({
  /** All must hold, such as `Country=France|Spain`, `price>=5`, `time=2015-02-22` or `text~delay`. */
  conditions: z.string().array().optional(),
  /** The zone of their dates, and of days, weeks and months. It is UTC unless named. */
  timeZone: z.string().optional(),
});

export const selection = rowFilter.extend({
  /** The column to compare by. */
  by: z.string().optional(),
  /** The periods that times are counted in. Without it, they suit the file. */
  unit: z.enum(TIME_UNITS).optional(),
});

export type RowFilter = z.output<typeof rowFilter>;

/** The part of the results that is looked at. Nothing is computed again for it. */
export type RowSelection = z.output<typeof selection>;
