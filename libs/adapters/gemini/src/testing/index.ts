export * from './loopback-chat';
export * from './loopback-gemini';
