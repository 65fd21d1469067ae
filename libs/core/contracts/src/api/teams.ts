import { z } from 'zod';
import { Timestamp } from '../scalars';
import { TeamName } from '../teams';
import { Allowance, Quota } from './tokens';

export const NewTeam = z.strictObject({
  name: TeamName,
  quota: Quota.optional().describe('For all its tokens together. Null is no limit, for bytes too.'),
});
export type NewTeam = z.infer<typeof NewTeam>;

export const Team = z.object({
  name: z.string(),
  ...Allowance.shape,
  redisRule: z.string().describe("The ACL rules of a Redis user that reaches only this team's queues."),
  createdAt: Timestamp,
});
export type Team = z.infer<typeof Team>;
