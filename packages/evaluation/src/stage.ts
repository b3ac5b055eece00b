// One file each, so that each stage has a cache key of its own.
export * from './stages/calibrate.ts';
export * from './stages/check.ts';
export * from './stages/evaluate.ts';
export * from './stages/import-scores.ts';
export * from './stages/latency.ts';
export * from './stages/lowest-error.ts';
export * from './stages/threshold.ts';
