import { defineStage, featuresArtifact, imagesArtifact, splitArtifact } from '@lungline/core';
import { daeArtifact } from '../artifact.ts';
import { encodeSettings } from '../settings.ts';

export const encode = defineStage({
  name: 'encode',
  summary: "Turns images into standardised features: a DAE's code or, without one, pooled pixels.",
  settings: encodeSettings,
  inputs: { images: imagesArtifact, split: splitArtifact, dae: { optional: daeArtifact } },
  output: featuresArtifact,
  usesDevice: true,
  async run(context) {
    const { encodeSamples } = await import('../encode.ts');
    return encodeSamples(context.inputs, context.settings, context);
  },
});
