# yaml-language-server: $schema=schema.json
format: 1
extends: paper-table-4.yaml
title: 'Table 3: autoencoders with two hidden layers, trained on pneumonia'

stages:
  model: { hiddenLayers: 2 }

paper:
  vcae-1: { recall: 98.69, precision: 91.88, f1: 95.16, f2: 97.25 }
  vcae-5: { recall: 99.37, precision: 92.97, f1: 96.06, f2: 98.02 }
  pcae: { recall: 98.05, precision: 91.25, f1: 94.53, f2: 96.61 }
  dcae-0.1: { recall: 98.43, precision: 91.64, f1: 94.91, f2: 96.99 }
  dcae-0.05: { recall: 97.11, precision: 91.24, f1: 94.08, f2: 95.88 }
  scae-0.3: { recall: 98.54, precision: 91.22, f1: 94.73, f2: 96.94 }
  scae-0.5: { recall: 97.23, precision: 91.55, f1: 94.30, f2: 96.04 }
