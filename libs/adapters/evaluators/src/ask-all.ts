import type { Answers, EvaluatorSpec, Grader, Question } from './evaluator';

export async function askAll(
  grader: Grader,
  questions: Question[],
  { batch }: Pick<EvaluatorSpec, 'batch'>,
): Promise<Answers> {
  if (batch && grader.askAll && questions.length > 0) return grader.askAll(questions);
  const answers: Answers = [];
  for (const question of questions) answers.push(await grader.ask(question));
  return answers;
}
