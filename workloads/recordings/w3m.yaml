# The text browser w3m lays out 600 generated tables.
# benchmarks/recordings.sh makes its input, and runs:
#   gclab record -c real-libgc -o w3m.yaml -- sh -c 'exec w3m -dump tables.html >tables.txt'
# Written by `gclab record`. Lifetimes are in bytes allocated.
recording:
  runtime: real-libgc
  version: "libgc 8.2.2"
  program: "sh args=hidden-7d16f3"
  machine: "AMD EPYC"
  threads: 1
  settings: {free-space-divisor: 3, initial-heap-size: 64k, static-roots: 1152640}
  recorded-with: {}
  stolen: 2%
  measured: {collections: 107, oldest-collections: 107, peak-objects: 35484k, pause-total: 211892us}
  replayed: {collections: 108, oldest-collections: 108, peak-objects: 25540k, pause-total: 216286us}
  reproduces: true
  digest: "28834cb1aa7639fa"
  costs:
    warm-up: 0k
    mutator-per-mib: 2077.6us
    new-memory-per-mib: 373.6us
    gc-threads: 1
    peak-rss: 47124k
    peak-heap: 28348k
    replay-error: 5%
    misses-per-mib: {1m: 0.0us, 4m: 124.0us, 16m: 203.0us, 64m: 554.0us}
    gen0: {fixed: 291.1us, per-mib: 226.1us, spread: 29%} # from 107 collections
    background: {fixed: 291.1us, per-mib: 0.0us, spread: 57%} # from 0 collections

classes:
  - name: "GC_malloc_atomic, under 4m"
    share: 44.62%
    size: {histogram: {32: 9.69%, 48: 57.9%, 64: 7.51%, 80: 15.7%, 112: 1.75%, 160: 3.47%, 272: 3.38%, 672: 0.657%, 2896: 5.51e-05%, 5776: 5.51e-05%}}
    lifetime: {histogram: {immediate: 28.15%, 35.92k: 68.4%, 228.1k: 3.24%, 790.2k: 0.164%}}
    references: 1
  - name: "GC_malloc_atomic, 32m to 256m"
    share: 4.611%
    size: 1024 # small objects without pointers, packed
    lifetime: {histogram: {71.84m: 3.03%, 90.51m: 8.85%, 114m: 16%, 143.7m: 18.6%, 181m: 20.4%, 228.1m: 33.2%}}
  - name: "GC_malloc_atomic, over 256m"
    share: 0.1166%
    size: 1024 # small objects without pointers, packed
    lifetime: {histogram: {287.4m: 100%}}
  - name: "GC_malloc, under 4m"
    share: 47.7%
    size: {histogram: {32: 73.6%, 48: 21.5%, 80: 3.56%, 512: 0.106%, 2064: 1.19%, 2416: 4.61e-05%, 4816: 4.61e-05%}}
    lifetime: {histogram: {immediate: 42.93%, 80.44k: 1.62%, 114k: 4.34%, 143.7k: 3.67%, 181k: 18.8%, 228.1k: 12.5%, 287.4k: 14.7%, 478.6k: 1.41%, 1.43m: 0.00177%}}
    references: 1
  - name: "GC_malloc, 4m to 32m"
    share: 0.00147%
    size: 2064
    lifetime: {histogram: {5.66m: 100%}}
    references: 2
  - name: "GC_malloc, 32m to 256m"
    share: 1.935%
    size: {histogram: {32: 77.8%, 96: 22.1%, 2064: 0.0354%}}
    lifetime: {histogram: {90.51m: 12.9%, 114m: 10.3%, 143.7m: 22.9%, 181m: 25.1%, 228.1m: 28.8%}}
    references: 2
  - name: "GC_malloc, over 256m"
    share: 0.02674%
    size: {histogram: {32: 41.2%, 96: 58.6%, 2384: 0.192%}}
    lifetime: {histogram: {287.4m: 100%}}
    references: 2
  - name: "GC_malloc and others from 7k, under 4m"
    share: 0.01437%
    size: {histogram: {9616: 33.3%, 11536: 33.3%, 19216: 33.3%}}
    lifetime: {histogram: {362k: 23.8%, 724.1k: 47.6%, 2.83m: 28.6%}}
  - name: "GC_malloc and others from 7k, 4m to 32m"
    share: 0.008209%
    size: 23056
    lifetime: {histogram: {5.66m: 100%}}
  - name: "GC_malloc and others from 7k, kept"
    share: 0.008853%
    size: 24864
    lifetime: {histogram: {forever: 100%}}
    references: 8
  - name: "GC_malloc and others from 32k, under 4m"
    share: 0.04103%
    size: {histogram: {38416: 50%, 76816: 50%}}
    lifetime: {histogram: {1.41m: 33.3%, 2.83m: 66.7%}}
    references: 8
  - name: "GC_malloc and others from 32k, 4m to 32m"
    share: 0.01641%
    size: 46096
    lifetime: {histogram: {11.31m: 100%}}
  - name: "GC_malloc_atomic and others from 83k, 4m to 32m"
    share: 0.08751%
    size: {histogram: {92176: 50%, 153616: 50%}}
    lifetime: {histogram: {5.66m: 62.5%, 22.63m: 37.5%}}
  - name: "GC_malloc_atomic and others from 83k, 32m to 256m"
    share: 0.0105%
    size: 184336
    lifetime: {histogram: {45.25m: 12.5%, 57.02m: 12.5%, 71.84m: 12.5%, 90.51m: 12.5%, 114m: 12.5%, 143.7m: 12.5%, 181m: 12.5%, 228.1m: 12.5%}}
  - name: "GC_malloc_atomic and others from 83k, kept"
    share: 0.05382%
    size: 184336
    lifetime: {histogram: {forever: 100%}}
  - name: "GC_malloc from 256k, 4m to 32m"
    share: 0.3281%
    size: {histogram: {307216: 50%, 614416: 50%}}
    lifetime: {histogram: {11.31m: 33.3%, 22.63m: 66.7%}}
    references: 8
  - name: "GC_malloc from 1024k, 32m to 256m"
    share: 0.07644%
    size: 1228816
    lifetime: {histogram: {35.92m: 10%, 45.25m: 11.2%, 57.02m: 11.2%, 71.84m: 11.2%, 90.51m: 11.2%, 114m: 11.2%, 143.7m: 11.2%, 181m: 11.2%, 228.1m: 11.2%}}
    references: 8
  - name: "GC_malloc from 1024k, kept"
    share: 0.3525%
    size: 1228816
    lifetime: {histogram: {forever: 100%}}
    references: 8

phases:
  - total: 8316k
    shares:
      "GC_malloc_atomic, under 4m": 41.97%
      "GC_malloc_atomic, 32m to 256m": 3.617%
      "GC_malloc_atomic, over 256m": 1.242%
      "GC_malloc, under 4m": 51.71%
      "GC_malloc, 4m to 32m": 0.02424%
      "GC_malloc, 32m to 256m": 0.9662%
      "GC_malloc, over 256m": 0.1756%
      "GC_malloc and others from 7k, kept": 0.292%
  - total: 16907k
    shares:
      "GC_malloc_atomic, under 4m": 44.12%
      "GC_malloc_atomic, 32m to 256m": 4.338%
      "GC_malloc_atomic, over 256m": 0.03006%
      "GC_malloc, under 4m": 49.33%
      "GC_malloc, 32m to 256m": 2.178%
      "GC_malloc, over 256m": 0.006377%
  - total: 8681k
    shares:
      "GC_malloc_atomic, under 4m": 46.91%
      "GC_malloc_atomic, 32m to 256m": 2.836%
      "GC_malloc, under 4m": 50.23%
      "GC_malloc, 4m to 32m": 0.02322%
  - total: 25712k
    shares:
      "GC_malloc_atomic, under 4m": 42.77%
      "GC_malloc_atomic, 32m to 256m": 3.71%
      "GC_malloc, under 4m": 51.84%
      "GC_malloc, 32m to 256m": 1.676%
  - total: 8596k
    shares:
      "GC_malloc_atomic, under 4m": 47.29%
      "GC_malloc_atomic, 32m to 256m": 0.716%
      "GC_malloc, under 4m": 51.63%
      "GC_malloc, 32m to 256m": 0.358%
  - total: 128741k
    shares:
      "GC_malloc_atomic, under 4m": 42.81%
      "GC_malloc_atomic, 32m to 256m": 3.436%
      "GC_malloc_atomic, over 256m": 0.005697%
      "GC_malloc, under 4m": 52.03%
      "GC_malloc, 32m to 256m": 1.663%
      "GC_malloc, over 256m": 0.004196%
      "GC_malloc and others from 7k, under 4m": 0.02187%
      "GC_malloc and others from 32k, under 4m": 0.02914%
  - total: 8385k
    shares:
      "GC_malloc_atomic, under 4m": 40.69%
      "GC_malloc_atomic, 32m to 256m": 8.156%
      "GC_malloc_atomic, over 256m": 0.2849%
      "GC_malloc, under 4m": 43.38%
      "GC_malloc, 32m to 256m": 4.304%
      "GC_malloc, over 256m": 0.09973%
      "GC_malloc and others from 7k, under 4m": 0.1343%
      "GC_malloc and others from 7k, 4m to 32m": 0.2685%
      "GC_malloc and others from 32k, under 4m": 0.8946%
      "GC_malloc_atomic and others from 83k, 4m to 32m": 1.789%
  - total: 8388k
    shares:
      "GC_malloc_atomic, under 4m": 43.75%
      "GC_malloc_atomic, 32m to 256m": 6.739%
      "GC_malloc_atomic, over 256m": 0.2319%
      "GC_malloc, under 4m": 42.6%
      "GC_malloc, 32m to 256m": 2.51%
      "GC_malloc, over 256m": 0.05816%
      "GC_malloc and others from 32k, 4m to 32m": 0.5367%
      "GC_malloc from 256k, 4m to 32m": 3.577%
  - total: 8474k
    shares:
      "GC_malloc_atomic, under 4m": 48.24%
      "GC_malloc_atomic, 32m to 256m": 7.373%
      "GC_malloc_atomic, over 256m": 0.2534%
      "GC_malloc, under 4m": 33.81%
      "GC_malloc, 32m to 256m": 2.13%
      "GC_malloc, over 256m": 0.04934%
      "GC_malloc_atomic and others from 83k, 4m to 32m": 1.062%
      "GC_malloc from 256k, 4m to 32m": 7.081%
  - total: 8402k
    shares:
      "GC_malloc_atomic, under 4m": 46.74%
      "GC_malloc_atomic, 32m to 256m": 10.62%
      "GC_malloc_atomic, over 256m": 0.3651%
      "GC_malloc, under 4m": 36.78%
      "GC_malloc, 32m to 256m": 5.37%
      "GC_malloc, over 256m": 0.1244%
  - total: 8400k
    shares:
      "GC_malloc_atomic, under 4m": 42.54%
      "GC_malloc_atomic, 32m to 256m": 7.438%
      "GC_malloc_atomic, over 256m": 0.2557%
      "GC_malloc, under 4m": 42.54%
      "GC_malloc, 32m to 256m": 5.013%
      "GC_malloc, over 256m": 0.1162%
      "GC_malloc_atomic and others from 83k, 32m to 256m": 0.3429%
      "GC_malloc_atomic and others from 83k, kept": 1.757%
  - total: 8880k
    shares:
      "GC_malloc_atomic, under 4m": 33.71%
      "GC_malloc_atomic, 32m to 256m": 10.72%
      "GC_malloc_atomic, over 256m": 0.3685%
      "GC_malloc, under 4m": 39.87%
      "GC_malloc, 32m to 256m": 2.032%
      "GC_malloc, over 256m": 0.04709%
      "GC_malloc from 1024k, 32m to 256m": 2.361%
      "GC_malloc from 1024k, kept": 10.89%
  - total: 17608k
    shares:
      "GC_malloc_atomic, under 4m": 45.52%
      "GC_malloc_atomic, 32m to 256m": 8.955%
      "GC_malloc_atomic, over 256m": 0.3078%
      "GC_malloc, under 4m": 42.59%
      "GC_malloc, 32m to 256m": 2.562%
      "GC_malloc, over 256m": 0.05937%
  - total: 8788k
    shares:
      "GC_malloc_atomic, under 4m": 85.28%
      "GC_malloc_atomic, 32m to 256m": 0.06786%
      "GC_malloc, under 4m": 14.65%
