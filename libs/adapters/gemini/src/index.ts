export * from './chat-wire';
export * from './gemini';
export * from './tape';
export * from './wire';
