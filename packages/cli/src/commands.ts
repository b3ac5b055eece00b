export * from './commands/inspect.ts';
export * from './commands/predict.ts';
export * from './commands/preview.ts';
export * from './commands/run.ts';
export * from './commands/segment.ts';
export * from './commands/serve.ts';
