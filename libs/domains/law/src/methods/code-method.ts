import {
  argument,
  type CodeEnding,
  type HostFunction,
  Misuse,
  type Program,
  runCode,
} from '@heldout/code-strategy';
import type { JsonObject } from '@heldout/contracts';
import { RandomStream } from '@heldout/scoring';
import { z } from 'zod';
import { FormulaText, Settings } from '../explore/schemas';
import { withConstants } from '../formula/fit';
import { dot } from '../numeric/columns';
import { BUDGET, type Lab, Refusal } from '../world/lab';
import { type Answers, answersOf } from '../world/score';
import { RANGE } from '../world/world';
import { SearchKnobs } from './knobs';
import { searchFor } from './search-for';

const LEAST_ROWS_TO_SEARCH = 2;
/** Of the sandbox's own work, so that calls which do next to nothing still end. */
const A_CALL = 20_000;

/** Runs inside the sandbox. Whatever it hands to the host is checked there. */
const HARNESS = `(exports, host, { params, ...told }) => {
  if (typeof exports.discover !== 'function') throw new TypeError('The export "discover" must be a function.');
  const lab = {
    ...told,
    get rowsLeft() { return host.rowsLeft(); },
    get workLeft() { return host.workLeft(); },
    run: host.run,
    fit: host.fit,
    search: host.search,
    random: Math.random,
  };
  return exports.discover(lab, params);
}`;

const Model = z.object(
  { formulas: z.record(z.string(), FormulaText) },
  { error: 'must be {formulas: {OUTPUT: "formula"}}' },
);
const SearchOptions = SearchKnobs.extend({ variables: z.array(z.string()).max(20).optional() }).prefault({});

export function discoverByCode(
  lab: Lab,
  program: Program,
  params: JsonObject,
): Promise<CodeEnding<{ answers: Answers }>> {
  const { seed, inputs, outputs } = lab.world;
  const random = new RandomStream(seed, 'law/strategy');
  const functions = Object.entries(labFunctions(lab, random)).map(
    ([name, call]) => [name, refusingAsMisuse(name, call)] as const,
  );
  return runCode({
    program,
    harness: HARNESS,
    host: Object.fromEntries(functions),
    input: { inputs, outputs, range: RANGE, params },
    random,
    result: Model,
    read({ formulas }) {
      try {
        return { answers: answersOf(lab, formulas) };
      } catch (error) {
        if (error instanceof Refusal) return error.message.slice(0, -1);
        throw error;
      }
    },
  });
}

function labFunctions(lab: Lab, random: RandomStream): Record<string, HostFunction> {
  const workLeft = () => Math.max(0, BUDGET.work - lab.work);
  const outputToWorkOn = (name: string, given: unknown) => {
    if (workLeft() === 0) throw new Refusal('work', 'No work is left.');
    return argument(name, z.string(), given, 'output');
  };
  return {
    rowsLeft: () => BUDGET.rows - lab.rows,
    workLeft,
    run(meter, settings) {
      meter.charge(A_CALL);
      return lab.run(argument('run', Settings, settings, 'settings'));
    },
    fit(meter, given, text) {
      meter.charge(A_CALL);
      const output = outputToWorkOn('fit', given);
      const formula = lab.formulaFor(output, argument('fit', FormulaText, text, 'formula'));
      const { constants, residuals } = lab.fit(output, formula);
      const error = Math.sqrt(dot(residuals, residuals) / residuals.length);
      return {
        formula: withConstants(formula, constants),
        error: Number.isNaN(error) ? Infinity : error,
        residuals,
      };
    },
    search(meter, given, options) {
      meter.charge(A_CALL);
      const output = outputToWorkOn('search', given);
      if (lab.rowsFor(output).length < LEAST_ROWS_TO_SEARCH)
        throw new Refusal('output', `It takes ${LEAST_ROWS_TO_SEARCH} rows on which ${output} is not held.`);
      const others = lab.world.variables.filter((name) => name !== output);
      const { variables = others, ...knobs } = argument('search', SearchOptions, options);
      for (const name of variables) lab.assertAmong(others, name, 'variables');
      return { ...searchFor(lab, output, [...new Set(variables)], knobs, random) };
    },
  };
}

const refusingAsMisuse =
  (name: string, call: HostFunction): HostFunction =>
  (...given) => {
    try {
      return call(...given);
    } catch (error) {
      throw error instanceof Refusal ? new Misuse(`${name}: ${error.message}`) : error;
    }
  };
