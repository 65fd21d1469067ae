import type { Problem } from '@heldout/contracts';
import { dropToken, readToken } from './token';

export class ApiError extends Error {
  constructor(readonly problem: Pick<Problem, 'status' | 'detail'> & Partial<Problem>) {
    super(problem.detail);
  }
}

interface Options {
  body?: object;
  token?: string | null;
}

/** Builds an address in which every interpolated value stays one segment, or one value of the query. */
export const at = (parts: TemplateStringsArray, ...values: (string | number)[]): string =>
  String.raw(parts, ...values.map(encodeURIComponent));

export async function send(path: string, { body, token = readToken() }: Options = {}): Promise<Response> {
  const response = await fetch(path, {
    method: body ? 'POST' : 'GET',
    headers: token === null ? {} : { authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new ApiError({
      status: 0,
      detail: 'The gate cannot be reached.',
      hint: 'Check that it is running.',
    });
  });
  if (response.ok) return response;
  const problem = (await response.json().catch(() => null)) as Problem | null;
  if (response.status === 401 && token !== null && token === readToken())
    dropToken(problem?.detail ?? 'The token was refused.');
  throw new ApiError(
    problem?.detail ? problem : { status: response.status, detail: `The gate answered ${response.status}.` },
  );
}

export async function request<T>(path: string, options?: Options): Promise<T> {
  return (await (await send(path, options)).json()) as T;
}

/** A plain link could not carry the token. */
export async function download(path: string, name: string): Promise<void> {
  save(await (await send(path)).blob(), name);
}

export function save(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
