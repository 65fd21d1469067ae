import { z } from 'zod';

/** Codes are part of the contract: add to them, never rename one. */
export const ERROR_STATUS = {
  MALFORMED_REQUEST: 400,
  MALFORMED_BODY: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  ARENA_EXISTS: 409,
  ARENA_ARCHIVED: 409,
  TEAM_EXISTS: 409,
  AWAITS_REVIEW: 409,
  IDEMPOTENCY_CONFLICT: 409,
  WRONG_STATE: 409,
  CASES_RETIRED: 409,
  EVALUATIONS_SPENT: 409,
  BODY_TOO_LARGE: 413,
  INVALID_FIELD: 422,
  UNKNOWN_FIELD: 422,
  UNKNOWN_KNOB: 422,
  SAME_AS_CHAMPION: 422,
  AMBIGUOUS_ID: 422,
  LIMIT_EXCEEDED: 422,
  OUT_OF_BUDGET: 422,
  BLOB_NOT_SENT: 422,
  HASH_MISMATCH: 422,
  BACKLOG_FULL: 429,
  RATE_LIMITED: 429,
  QUOTA_EXCEEDED: 429,
  INTERNAL: 500,
  BLOB_DAMAGED: 500,
  UNAVAILABLE: 503,
} as const;
export type ErrorCode = keyof typeof ERROR_STATUS;

export interface ErrorContext {
  /** The path of the field at fault, such as `params.samples_per_arm`. */
  field?: string;
  /** What to do about it. */
  hint?: string;
  retryAfterSeconds?: number;
  /** Where the fault is in a file of code. Both count from 1. */
  line?: number;
  column?: number;
}

/** A request that the gate will not carry out. Nothing has changed when one is thrown. */
export class GateError extends Error {
  override readonly name = 'GateError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly context: ErrorContext = {},
  ) {
    super(message);
  }
}

/** RFC 9457. */
export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string().describe('Stable; match on this.'),
  detail: z.string(),
  field: z.string().optional().describe('The field at fault.'),
  hint: z.string().optional().describe('What to do.'),
  line: z.int().optional().describe('In a file of code, from 1.'),
  column: z.int().optional(),
});
export type Problem = z.infer<typeof Problem>;
