export { trainDetectors } from './ensemble.ts';
export { anomalySettings } from './settings.ts';
