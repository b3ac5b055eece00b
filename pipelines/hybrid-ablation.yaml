# yaml-language-server: $schema=schema.json
format: 1
extends: hybrid-table-3.yaml
title: 'What each part of the hybrid is worth, on one 70/25/5 split'
folds: 1

stages:
  split: { test: 0.25, validation: 0.05 }
  evaluate:
    compare: [[whole, no-crop], [whole, no-dae], [whole, no-pretraining], [whole, channel-mean]]

rows:
  - { id: whole, name: The whole method }
  - { id: no-crop, name: Without the crop, set: { segment: skip, resize.size: 96 } }
  - { id: no-dae, name: Without the DAE, set: { dae: skip } }
  - { id: no-pretraining, name: Without pretraining, set: { pretrain.method: none } }
  - { id: channel-mean, name: With the code's channels averaged, set: { encode.average: channels } }
  - id: leaky
    name: Augmented before the split, as printed
    set: { balance.protocol: augment-then-split }
