export { applyCrop as run } from './lungs.ts';

export const url = import.meta.url;
