import { defineStage, featuresArtifact } from '@lungline/core';
import { pretrainSettings, stackArtifact } from '../settings.ts';

export const pretrain = defineStage({
  name: 'pretrain',
  summary: 'Stacks restricted Boltzmann machines greedily, without labels.',
  settings: pretrainSettings,
  inputs: { features: featuresArtifact },
  output: stackArtifact,
  usesDevice: true,
  async run(context) {
    const { pretrainStack } = await import('../pretrain.ts');
    return pretrainStack(context.inputs.features, context.settings, context);
  },
});
