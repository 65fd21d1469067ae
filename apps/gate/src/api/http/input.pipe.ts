import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { ZodType } from 'zod';
import type { Threads } from '../../base/threads/threads';
import { hasManyValues } from '../../base/threads/weight';
import { validate } from '../../base/validation';
import { nameOfSchema, parseNamedBody } from './parse-body';
import { readBody } from './read-body';

/** Input is parsed once, here. A body stays bytes until its sender has passed the guard. */
export class InputPipe implements PipeTransform {
  constructor(private readonly threads: Threads) {}

  transform(value: unknown, { type, schema }: ArgumentMetadata): unknown {
    if (!(schema instanceof ZodType)) return value;
    if (type !== 'body') return validate(schema, value);
    const bytes = value as Buffer | undefined;
    const schemaName = bytes && hasManyValues(bytes) ? nameOfSchema(schema) : undefined;
    if (!bytes || schemaName === undefined) return validate(schema, readBody(bytes));
    return this.threads.check(parseNamedBody, { bytes, schemaName }, { isSlow: true });
  }
}
