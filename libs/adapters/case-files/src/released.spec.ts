import { readFileSync } from 'node:fs';
import { SetSurvey } from '@heldout/case-sets';
import { read } from './testing/read';
import { RELEASED_FILES } from './testing/released-files';

// The first release's reader wrote these. A change would make `apply` take an old file for a new set.
const RELEASED = JSON.parse(readFileSync(new URL('testing/released-cases.json', import.meta.url), 'utf8'));

it.each(Object.keys(RELEASED))(
  'gives the lines and the hash that the first release gave: %s',
  async (name) => {
    const { cases, json } = await read(RELEASED_FILES[name]);
    const survey = new SetSurvey();
    for (const found of cases) survey.add(found.json, found.line, null);

    expect({ json, hash: survey.finish().hash }).toEqual(RELEASED[name]);
  },
);
