export { autoencoder } from './stages/autoencoder.ts';
export { dae } from './stages/dae.ts';
export { encode } from './stages/encode.ts';
