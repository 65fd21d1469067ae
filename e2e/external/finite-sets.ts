import { casesOf } from '../support/external';

/** Call it while tests are collected. It shares its caller's gate, which saves starting another. */
export function expectFiniteSetsToHold(home, apiOfGate) {
  let api;
  beforeAll(() => {
    api = apiOfGate();
  });

  const ONCE = { rule: 'fixed', maxTrials: 1 };
  const other = (batch) => casesOf(6, (id) => ({ batch, id: `${batch}-${id}` }));

  it('retires until a new one is loaded, stays worn if it is shuffled, and can then be purged', async () => {
    const arena = await home.arena(api, { cases: casesOf(6), policy: ONCE });
    const [{ hash }] = (await api.get(`${arena.path}/case-sets`)).items;
    const purge = () => api.send('DELETE', `${arena.path}/case-sets/${hash.slice(0, 8)}`);
    expect((await purge()).status).toBe(409);
    const release = arena.flag(`hold-${arena.name}-first`);
    const [first, waiting] = [
      await arena.propose({ skill: 0.6, label: 'first' }),
      await api.send('POST', `${arena.path}/proposals`, { params: { skill: 0.7 } }),
    ];
    release();
    await api.ended(first);

    expect(waiting.body.code).toBe('CASES_RETIRED');
    expect((await arena.load('cases', casesOf(6).toReversed())).body).toMatchObject({
      changed: false,
      status: 'retired',
      trials: 1,
    });
    expect((await arena.load('cases', [...other('new'), casesOf(6)[0]])).body).toMatchObject({
      changed: true,
      status: 'retired',
      overlaps: [{ cases: 1, lines: [7], with: { hash } }],
    });
    await arena.load('cases', other('newer'));
    expect((await arena.judge({ skill: 0.9 })).body.guarantee).toEqual({
      cases: 'reused',
      earlierTrials: 0,
      earlierPromotions: 0,
    });
    expect((await purge()).body.status).toBe('purged');
    expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts', receipts: 2 });
  });

  it('abandons a running trial when it is replaced, keeps the champion, and tries the proposal on the new one', async () => {
    const arena = await home.arena(api, { cases: casesOf(6), policy: { rule: 'fixed' } });
    const { champion } = await arena.describe();
    const release = arena.flag(`hold-${arena.name}-slow`);
    const proposal = await arena.propose({ skill: 0.1, label: 'slow' });

    const { hash } = (await arena.load('cases.jsonl', other('next'))).body;
    release();
    await api.ended(proposal);

    const entries = (await arena.ledger()).slice(-4);
    expect(entries).toMatchObject([
      { kind: 'config' },
      { body: { cause: 'config-changed' } },
      { body: { caseSet: { hash }, config: { evaluatorVersion: '1' } } },
      { kind: 'verdict' },
    ]);
    expect([(await arena.describe()).champion, (await api.verify(arena.name)).ok]).toEqual([champion, true]);
  });

  it('has a reserve that confirms the champion against the first, once, and moves nothing', async () => {
    const arena = await home.arena(api, {
      cases: casesOf(6),
      reserveCases: other('reserve'),
      policy: { rule: 'fixed' },
    });
    const confirm = () => api.send('POST', `${arena.path}/confirmation`);
    const first = (await arena.describe()).champion.id;
    expect((await confirm()).status).toBe(409);
    await arena.judge({ skill: 0.6 });
    const { sides } = (await arena.judge({ skill: 0.9 })).body;

    const { body } = await arena.receiptOf((await confirm()).body);

    expect(body).toMatchObject({
      purpose: 'confirmation',
      verdict: 'confirmed',
      guarantee: { cases: 'fresh' },
      sides: { champion: first, challenger: sides.challenger },
    });
    expect((await confirm()).body.code).toBe('CASES_RETIRED');
    expect((await arena.load('reserveCases', casesOf(6))).status).toBe(422);
    expect(await arena.describe()).toMatchObject({
      champion: { id: sides.challenger },
      budget: { trials: 2 },
    });
    expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts', receipts: 3 });
  });

  it("is spent by an admin's claim where scores are shown, and leaves replication to an admin and the reserve", async () => {
    const reserveCases = casesOf(60, (id) => ({ id: `kept-${id}`, kept: true }));
    const arena = await home.arena(api, {
      cases: casesOf(60),
      reserveCases,
      policy: { maxTrials: 1, feedback: 'full' },
      champion: { skill: 0 },
    });
    const agent = await api.withRole('proposer');
    const ask = (caller = api) =>
      caller.send('POST', `${arena.path}/claims`, {
        treatment: { params: { skill: 1 } },
        smallestEffect: 0.2,
      });
    expect((await ask(agent)).body.detail).toContain('run on practice cases');
    const claim = await agent.ended((await ask()).body, 'claims');
    const replicate = (caller) => caller.send('POST', `/v1/claims/${claim.id}/replication`);

    expect(claim).toMatchObject({
      verdict: 'supported',
      review: { confidence: { level: 'suggestive' } },
    });
    expect((await ask()).body.code).toBe('CASES_RETIRED');
    expect((await replicate(agent)).status).toBe(403);
    await replicate(api);
    expect((await api.ended(claim, 'claims')).review.confidence.level).toBe('well-supported');
    expect((await replicate(api)).body.code).toBe('CASES_RETIRED');
    expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts', receipts: 2 });
  });

  it("is never the subject of a claim where scores are hidden, not even an admin's", async () => {
    const practiceCases = casesOf(60, (id) => ({ id: `open-${id}`, open: true }));
    const arena = await home.arena(api, { cases: casesOf(60), practiceCases, champion: { skill: 0 } });
    const asked = { treatment: { params: { skill: 1 } }, smallestEffect: 0.2, replicate: false };
    const claim = await api.ended(await api.post(`${arena.path}/claims`, asked), 'claims');

    expect(claim.verdict).toBe('supported');
    expect(arena.noted('calls').filter(({ id }) => !String(id).startsWith('open-'))).toEqual([]);
  });

  it("tells one word for a frontier's every no, and charges a place for what it tells", async () => {
    const arena = await home.arena(api, {
      cases: casesOf(80),
      policy: { rule: 'frontier' },
      champion: { skill: 0.2 },
    });
    const agent = await api.withRole('proposer', [arena.name]);
    const told = [];
    for (const params of [{ skill: 0, wrong: 'fail' }, { skill: 0.1 }, { skill: 1 }])
      told.push(await arena.via(agent).judge(params));
    const listed = async (caller, verdict) =>
      (await caller.get(`/v1/receipts?arena=${arena.name}&verdict=${verdict}`)).items.length;
    const { budgetShare } = (await api.get(`/v1/receipts/${told[2].id}/registration`)).body;

    expect(told.map(({ body }) => body.verdict)).toEqual(['dominated', 'dominated', 'frontier']);
    expect([await listed(agent, 'crashed'), await listed(agent, 'dominated')]).toEqual([0, 2]);
    expect([await listed(api, 'crashed'), await listed(api, 'dominated')]).toEqual([1, 1]);
    expect((await api.get(arena.path)).budget.wear.share).toBe(budgetShare / 2);
    await arena.judge({ skill: 0.15 });
    expect(await api.verify(arena.name)).toMatchObject({ ok: true, depth: 'verdicts' });
  });

  it('loads from CSV as a spreadsheet saves it, with values as typed, and reports repeats', async () => {
    const arena = await home.arena(api, { cases: [], practiceCases: [] });
    const csv = (rows) =>
      Buffer.from(`\ufeffSupport cases\r\n\r\nzip;amount\r\n${rows.join('\r\n')}\r\n;\r\n`, 'utf16le');
    expect(
      (await api.send('POST', `${arena.path}/proposals`, { params: { skill: 1 } })).body.detail,
    ).toContain('has not been loaded');

    await arena.load('practiceCases', csv(['007;1,50']));
    const { body } = await arena.load('cases', csv(['010;2', '008;1,50', '010;2']));

    expect(await api.get(`${arena.path}/case-sets/practiceCases`)).toBe('{"zip":"007","amount":"1,50"}\n');
    expect(body).toMatchObject({
      size: 3,
      duplicates: { cases: 1, lines: [6] },
      groups: 2,
    });
    expect((await api.send('GET', `${arena.path}/case-sets/cases`)).status).toBe(403);
  });

  it('is left as it was by a damaged file, or one that would leave a guardrail without its slice', async () => {
    const policy = { guardrails: [{ metric: 'correct', slice: 'rare', maxDrop: 0.5 }] };
    const arena = await home.arena(api, { cases: casesOf(6, () => ({ slice: 'rare' })), policy });
    const before = await arena.describe();

    const replies = [
      await arena.load('cases', `${'{"a":1}\n'.repeat(3000)}{"a":\n${'{"a":1}\n'.repeat(300_000)}`),
      await arena.load('cases', casesOf(6)),
    ];

    expect(replies).toMatchObject([
      { status: 400, body: { detail: expect.stringContaining('line 3001') } },
      { status: 422, body: { field: 'policy.guardrails.0.slice' } },
    ]);
    expect([await arena.describe(), (await api.get(`${arena.path}/case-sets`)).items.length]).toEqual([
      before,
      1,
    ]);
  });
}
