# yaml-language-server: $schema=schema.json
# The paper leaves these points open. Each row reads one of them otherwise than paper-table-4 does.
format: 1
extends: paper-table-4.yaml
title: Other readings of Table 4's best row

stages:
  model: { kind: variational, beta: 5 }
  evaluate: { compare: [] }

rows:
  - { id: as-read, name: As in paper-table-4, paper: &printed { f2: 98.63 } }
  - { id: pool, name: Pooling for strides, set: { model.downsampling: pool }, paper: *printed }
  - { id: no-dense, name: No dense layer, set: { model.latent: null }, paper: *printed }
  - id: full-size
    name: No downsampling
    set: { model.downsampling: none }
    paper: *printed
  - id: full-size-no-dense
    name: No downsampling and no dense layer
    set: { model: { downsampling: none, latent: null } }
    paper: *printed
  - id: cross-entropy
    name: Cross-entropy
    set: { model.reconstructionLoss: cross-entropy }
    paper: *printed
  - id: $kind-quantile-$sensitivity
    name: Threshold at quantile $sensitivity, $kind
    set: { threshold.rule: sensitivity }
    matrix: { model.kind: [variational, plain], threshold.sensitivity: [0.95, 0.99] }
    paper: *printed
