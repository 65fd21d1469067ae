/** The side that a trial is about. Every other is there to be compared with. */
export const isContender = (side: string): boolean => side === 'challenger' || side === 'treatment';

/** The status of a side that is no contender, on a row that it never answered. */
export const UNANSWERED = 'unanswered';

/** How a call ended if what ran it died, which a strategy can bring about. */
export const LOST = 'lost';

/** Goes before how a call ended, if that was in an earlier trial of the same contender. */
export const EARLIER = 'earlier-';
