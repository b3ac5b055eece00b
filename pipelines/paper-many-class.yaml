# yaml-language-server: $schema=schema.json
# The extension that the autoencoder paper proposes, with Table 4's β-VCAE and a split by patient.
format: 1
extends: paper-table-4.yaml
title: 'One autoencoder for each class: the lowest error wins'
headline: auroc

stages:
  split: { use: split }
  model: { kind: variational, beta: 5 }
  lowest-error: { after: threshold }

# Bacterial has nearly twice the images of either other class. These epochs give all three about
# as many steps, so that no model has the lowest error merely for having trained longest.
rows:
  - id: $trainOn
    name: Trained on $trainOn
    set: { model: { epochs: 18, decayEvery: 5 } }
    matrix: { split.trainOn: [normal, viral] }
  - { id: bacterial, name: Trained on bacterial, set: { split.trainOn: bacterial } }
