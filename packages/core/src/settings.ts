import { z } from 'zod';

/** The settings through which a pipeline's axes reach a stage. */
export const seedSetting = z.int().min(0).default(0).describe('Seeds every random draw.');
export const foldsSetting = z.int().min(1).default(1).describe('Folds; 1 is a single split.');
export const foldSetting = z.int().min(0).default(0).describe('The fold held out, from 0.');

export const classSetting = z.enum(['normal', 'pneumonia']);
