import { join } from 'node:path';
import { callOf, opened, specOf } from './fixtures';
import { metricsOf } from './scripts';

export const PYTHON = '/usr/bin/python3';
export const CASE = '{"question":"q","answer":"a"}';
export const ARENAS = [{ config: { cases: 'data/cases.jsonl', practiceCases: 'data/practice.jsonl' } }];
export const SETS = { 'data/cases.jsonl': CASE, 'data/practice.jsonl': CASE };

export const scoring = (body: string) => `import json, os, sys
call = json.loads(sys.stdin.readline())
here = os.path.dirname(os.path.abspath(__file__))
def can_read(path):
    try: return bool(open(os.path.join(here, path), "rb").read(1))
    except OSError: return False
${body}
print(json.dumps({"metrics": metrics}))`;
export const LOOK = scoring(
  'metrics = {"seen": [path for path in call["strategy"]["params"]["paths"] if can_read(path)]}',
);

export async function looking(files: Record<string, string>, declared = {}, arenas: object[] = ARENAS) {
  const spec = specOf({ command: [PYTHON, 'look.py'], ...declared }, { 'look.py': LOOK, ...files }, arenas);
  const evaluator = await opened(spec);
  const seen = async (paths: string[], caseJson = 'null') =>
    (await metricsOf(evaluator, callOf({ caseJson, strategy: { params: { paths }, files: {} } }))).seen;
  return { evaluator, seen, at: (name: string) => join(spec.project.folder, name) };
}
