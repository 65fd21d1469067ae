import type { IncomingMessage } from 'node:http';

const BODY_TIMEOUT_MS = 600_000;

const deadlines = new WeakMap<IncomingMessage, NodeJS.Timeout>();

/** The server's own limit is that of the longest upload. This holds every other body to a shorter one. */
export function setBodyDeadline(request: IncomingMessage): void {
  const { headers, socket } = request;
  if (headers['content-length'] === undefined && headers['transfer-encoding'] === undefined) return;
  const timer = setTimeout(() => request.complete || socket.destroy(), BODY_TIMEOUT_MS).unref();
  deadlines.set(request, timer);
  request.once('close', () => clearTimeout(timer));
}

/** An upload that has been admitted is given the time again whenever it moves. */
export function renewBodyDeadline(request: IncomingMessage): void {
  deadlines.get(request)?.refresh();
}
