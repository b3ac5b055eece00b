# yaml-language-server: $schema=schema.json
format: 1
extends: paper-table-4.yaml
title: 'Table 5: autoencoders with two hidden layers, trained on normal images'

stages:
  split: { trainOn: normal }
  model: { hiddenLayers: 2 }

paper:
  vcae-1: { recall: 95.08, precision: 88.93, f1: 91.90, f2: 93.78 }
  vcae-5: { recall: 95.94, precision: 91.33, f1: 93.58, f2: 94.98 }
  pcae: { recall: 94.06, precision: 89.32, f1: 91.63, f2: 93.07 }
  dcae-0.1: { recall: 95.37, precision: 90.78, f1: 93.01, f2: 94.42 }
  dcae-0.05: { recall: 95.10, precision: 90.25, f1: 92.61, f2: 94.09 }
  scae-0.3: { recall: 94.75, precision: 90.02, f1: 92.32, f2: 93.76 }
  scae-0.5: { recall: 94.28, precision: 90.39, f1: 92.92, f2: 93.48 }
