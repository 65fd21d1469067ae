export * from './numbers';
export * from './quoting';
export * from './table';
export * from './how-scored';
