# yaml-language-server: $schema=schema.json
# The paper gives no schedule for the supervised networks. To suit two cores they get the 32 pixels
# that they were designed for, and four epochs.
format: 1
extends: paper-table-4.yaml
title: 'Table 7: supervised networks beside the β-VCAE'

stages:
  latency: { after: bundle }

rows:
  - id: $architecture
    name: $architecture
    matrix: { model.architecture: [vgg-16, resnet-56, resnet-110, densenet-40] }
    set:
      resize.size: 32
      split.otherClass: split
      model:
        use: classifier
        epochs: 4
        optimiser: sgd
        learningRate: 0.02
        clipNorm: 2
        weightDecay: 0.005
        averaging: 0
        balanced: false
        smoothing: 0
        geometry: null
        acquisition: null
      threshold: { rule: fixed, value: 0.5 }
  - id: vcae-$beta
    name: β-VCAE (β = $beta)
    set: { model.kind: variational }
    matrix: { model.beta: [1, 5] }

paper:
  vgg-16: { f2: 98.48, parameters: 15000000, depth: 16 }
  resnet-56: { f2: 98.87, parameters: 560000, depth: 56 }
  resnet-110: { f2: 99.22, parameters: 1700000, depth: 110 }
  densenet-40: { f2: 99.31, parameters: 1000000, depth: 40 }
  vcae-1: { f2: 97.77, parameters: 210000, depth: 4 }
  vcae-5: { f2: 98.63, parameters: 210000, depth: 4 }
