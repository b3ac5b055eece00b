# yaml-language-server: $schema=schema.json
format: 1
extends: paper-table-4.yaml
title: 'Table 6: autoencoders with four hidden layers, trained on normal images'

stages:
  split: { trainOn: normal }

paper:
  vcae-1: { recall: 96.72, precision: 90.53, f1: 93.52, f2: 95.42 }
  vcae-5: { recall: 97.49, precision: 92.81, f1: 95.09, f2: 96.52 }
  pcae: { recall: 95.63, precision: 92.92, f1: 94.26, f2: 95.08 }
  dcae-0.1: { recall: 96.54, precision: 92.38, f1: 94.41, f2: 95.68 }
  dcae-0.05: { recall: 96.21, precision: 92.05, f1: 94.08, f2: 95.35 }
  scae-0.3: { recall: 96.85, precision: 92.72, f1: 94.74, f2: 95.99 }
  scae-0.5: { recall: 96.88, precision: 91.64, f1: 94.19, f2: 95.78 }
