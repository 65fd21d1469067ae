export { blobsOf, BrokenTransfer, type LocalBlob, localBlob } from './blobs';
export type { ClaimActs } from './calls/claims';
export * from './client';
export { allItems } from './replies';
export { type ClientOptions, GateProblem, GateUnreachable } from './transport';
