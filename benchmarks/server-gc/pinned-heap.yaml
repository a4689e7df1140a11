# Made up: short-lived objects beside buffers in the pinned-object heap, for matrix.yaml.
total: 300m
classes:
  - {name: temporaries, share: 80%, size: {uniform: [32, 256]}, lifetime: immediate}
  - {name: buffers, share: 20%, size: 4k, lifetime: {exponential: 8m}, pinned-heap: true}
