import { undoneReigns } from './undone-reigns';

const won = (seq, strategyId, fallbackSeq) => ({ seq, strategyId, fallbackSeq, isRollback: false });
const back = (seq, strategyId, fallbackSeq) => ({ seq, strategyId, fallbackSeq, isRollback: true });
const A_B_C = [won(0, 'a', null), won(1, 'b', 0), won(2, 'c', 1)];

it.each([
  ['none where a champion was only beaten', [], {}],
  ['the last promotion', [back(3, 'b', 0)], { 2: 3 }],
  ['every promotion that a rollback skips', [back(3, 'a', null)], { 1: 3, 2: 3 }],
  ['each by its own rollback', [back(3, 'b', 0), back(4, 'a', null)], { 1: 4, 2: 3 }],
  ['none that a later rollback brought back', [back(3, 'a', null), back(4, 'c', 1)], {}],
  [
    'them all, where the first champion won its place again',
    [won(3, 'a', 2), back(4, 'c', 1), back(5, 'a', null)],
    { 1: 5, 2: 5, 3: 4 },
  ],
])('finds undone %s', (_, later, undone) => {
  expect(Object.fromEntries(undoneReigns([...A_B_C, ...later]))).toEqual(undone);
});
