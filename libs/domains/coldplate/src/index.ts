export * from './coldplate';
