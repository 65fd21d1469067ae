import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { project } from './external';

const ECHO_SKILL = `for (const line of fs.readFileSync(0, 'utf8').trim().split('\\n'))
  console.log(JSON.stringify({ output: JSON.parse(line).strategy.params }))`;

/**
 * A project whose evaluators are one grader in this process: `grader`, `repeatable` and `judge`. A strategy passes the cases
 * below its `skill`, less its arena's entry in `drift`. Call it while tests are collected.
 */
export function measuredProject() {
  const home = Object.assign(project(), { calls: [], drift: {} });
  const grade = ({ strategy: { params }, case: row, seed }) => {
    home.calls.push({ ...params, id: row?.id, seed });
    const { arena, skill, cost = 1, noise = 0, says } = params;
    const { difficulty = (seed % 1000) / 1000, label } = row ?? {};
    if (difficulty > params.failsAbove) return { failed: 'It is too hard.' };
    const correct = says
      ? says === label
      : difficulty + noise * ((seed % 2) - 0.5) < skill + (home.drift[arena] ?? 0);
    return { metrics: { correct: Number(correct), cost: cost * (500 + 1000 * difficulty) } };
  };
  const judge = ({ outputs: [first, second] }) => ({ winner: first.skill >= second.skill ? 0 : 1 });
  const server = createServer(async (request, response) => {
    const body = await json(request);
    response.end(JSON.stringify(Array.isArray(body) ? body.map(judge) : grade(body)));
  });

  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${server.address().port}`;
    const run = { command: [process.execPath, '-e', ECHO_SKILL], sees: ['id'] };
    home.declare({
      grader: { url },
      repeatable: { url, repeatable: true },
      judge: { url, run, pairwise: true, batch: 50, sandbox: 'none' },
    });
  });
  afterAll(() => server.close());
  return home;
}
