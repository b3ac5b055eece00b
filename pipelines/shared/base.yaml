# yaml-language-server: $schema=../schema.json
# What every pipeline shares. A pipeline adds the stages that make its model, after split.
format: 1
stages:
  catalog: {}
  audit: {}
  resize: { size: 64 }
  split: {}
  score: {}
  threshold: {}
  bundle: {}
  evaluate: { inputs: { catalog: audit } }
  report: { inputs: { catalog: audit, images: resize } }
  publish: {}
