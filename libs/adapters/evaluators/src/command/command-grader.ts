import type { Answer, Answers, Grader, Question } from '../evaluator';
import type { OpenStep } from '../isolation/open-step';
import { answerOf } from '../protocol';
import type { Scores } from '../reply/read-reply';
import { dialectOf } from '../reply/read-winner';
import { hintAtHidden } from '../sight/notes';
import { Command, type Limits } from './command';

export class CommandGrader implements Grader {
  private readonly command: Command<Scores>;

  constructor(
    private readonly step: OpenStep,
    limits: Limits & { pairwise?: boolean },
  ) {
    this.command = new Command(step.launch, step.host, dialectOf(limits), limits);
  }

  async ask(question: Question): Promise<Answer> {
    return (await this.askAll([question]))[0]!;
  }

  async askAll(questions: Question[]): Promise<Answers> {
    const { step, sight, launch } = this.step;
    return (await this.command.exchange(questions)).map((result) =>
      'reply' in result
        ? { ...answerOf(result.reply, launch.secrets, result.log), ...result.attachments }
        : { ...result.fault, log: hintAtHidden(result.fault.log, step, sight) },
    );
  }

  close(): Promise<void> {
    return this.command.close();
  }
}
