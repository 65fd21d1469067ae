export * from './audit-standing';
export * from './case-outcomes';
export * from './costs';
export * from './sweep-intervals';
export * from './sweep-order';
export * from './undoing';
