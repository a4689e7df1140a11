# A game in C#. Assets stay for good, and each level's scene dies about when the next one loads.
classes:
  - name: frame-garbage          # strings, boxed values and enumerators
    share: 93%
    size: {histogram: {24: 30%, 32: 30%, 40: 15%, 64: 15%, 128: 8%, 1k: 2%}}
    lifetime: immediate
  - name: effects                # projectiles, tweens and coroutines
    share: 6.9%
    size: {uniform: [48, 160]}
    lifetime: {exponential: 4m}
    references: 2
    mutations-per-mib: 300
  - name: native-wrappers        # sounds and meshes, whose finalizers free native memory
    share: 0.1%
    size: 48
    lifetime: {exponential: 16m}
    finalized: 100%
  - name: scene
    size: {log-normal: {median: 96, sigma: 0.8, max: 8k}}
    lifetime: 600m
    references: 4
    mutations-per-mib: 100
    reads-per-mib: 2000
  - name: assets
    size: {log-normal: {median: 32k, sigma: 1.2, max: 4m}}
    lifetime: forever

phases:
  - {name: start-up, total: 32m, shares: {assets: 75%, frame-garbage: 25%}}
  - &load {name: load, total: 48m, shares: {scene: 50%, frame-garbage: 50%}}
  - &play {name: play, total: 576m}
  - *load
  - *play
  - *load
  - *play
