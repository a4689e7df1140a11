# GNU Guile compiles two modules of its own library.
# benchmarks/recordings.sh makes its input, and runs:
#   gclab record -c real-libgc -o guile.yaml -- guile --no-auto-compile -c $'(compile-file (%search-load-path
#   "ice-9/getopt-long.scm") #:output-file "getopt.go")\n (compile-file (%search-load-path "ice-9/ftw.scm")
#   #:output-file "ftw.go")'
# Written by `gclab record`. Lifetimes are in bytes allocated.
recording:
  runtime: real-libgc
  version: "libgc 8.2.2"
  program: "guile args=hidden-e56dcd"
  machine: "AMD EPYC"
  threads: 1
  settings: {free-space-divisor: 3, initial-heap-size: 2m, static-roots: 4192728}
  recorded-with: {}
  stolen: 1%
  measured: {collections: 54, oldest-collections: 54, peak-objects: 16360k, pause-total: 330263us}
  replayed: {collections: 57, oldest-collections: 57, peak-objects: 20879k, pause-total: 367478us}
  reproduces: true
  digest: "b205a5f4be514cd3"
  costs:
    warm-up: 0k
    mutator-per-mib: 3120.8us
    new-memory-per-mib: 405.1us
    gc-threads: 1
    peak-rss: 48472k
    peak-heap: 21691k
    replay-error: 11%
    misses-per-mib: {1m: 0.0us, 4m: 77.0us, 16m: 130.0us, 64m: 712.0us}
    gen0: {fixed: 0.0us, per-mib: 1403.7us, spread: 16%} # from 54 collections
    background: {fixed: 0.0us, per-mib: 0.0us, spread: 32%} # from 0 collections

classes:
  - name: "GC_malloc, under 4m"
    share: 94.85%
    size: {histogram: {32: 67%, 48: 6.62%, 80: 10.8%, 96: 0.288%, 176: 0.011%, 272: 15.2%, 640: 0.00297%, 1344: 0.000473%, 2544: 0.00145%, 6608: 0.000272%}}
    lifetime: {histogram: {immediate: 78.45%, 45.93k: 1.16%, 85.25k: 1.29%, 134.3k: 2.72%, 181k: 3.82%, 228.1k: 2%, 287.4k: 3.62%, 362k: 2%, 1.11m: 2.04%, 1.63m: 1.68%, 2.92m: 1.24%}}
    references: 1
  - name: "GC_malloc, 4m to 32m"
    share: 2.521%
    size: {histogram: {32: 88.3%, 48: 5.33%, 64: 2.84%, 80: 2.01%, 112: 0.000534%, 160: 0.0771%, 272: 1.47%, 800: 0.000395%, 3072: 0.00209%, 6368: 0.00171%}}
    lifetime: {histogram: {4.49m: 6.61%, 5.66m: 2.54%, 14.25m: 49.5%, 22.58m: 22.7%, 28.51m: 18.7%}}
    references: 1
  - name: "GC_malloc, 32m to 256m"
    share: 0.4142%
    size: {histogram: {32: 84.8%, 48: 10.1%, 64: 3.09%, 96: 0.863%, 144: 0.505%, 272: 0.675%, 800: 0.000371%, 3120: 0.00062%, 6160: 0.000401%}}
    lifetime: {histogram: {35.92m: 63.9%, 45.25m: 7.26%, 71.84m: 26.8%, 228.1m: 2.06%}}
    references: 1
  - name: "GC_malloc, kept"
    share: 0.5322%
    size: {histogram: {32: 88.3%, 48: 2.48%, 112: 0.874%, 160: 2.5%, 256: 5.31%, 272: 0.167%, 576: 0.139%, 1344: 0.179%, 3536: 0.0252%, 5648: 0.00546%}}
    lifetime: {histogram: {forever: 100%}}
    references: 1
  - name: "other types, under 4m"
    share: 0.7701%
    size: {histogram: {32: 85.5%, 48: 13.2%, 64: 1.18%, 1344: 0.106%, 2320: 0.0237%, 4384: 0.0107%}}
    lifetime: {histogram: {immediate: 39.45%, 35.92k: 26.1%, 143.7k: 26.1%, 456.1k: 8.26%}}
    references: 1
  - name: "other types, 4m to 32m"
    share: 0.04189%
    size: {histogram: {32: 54.6%, 48: 44.8%, 64: 0.504%, 1344: 0.0496%, 3168: 0.0796%, 4432: 0.0106%}}
    lifetime: {histogram: {4.49m: 75.1%, 7.13m: 5.45%, 22.63m: 19.5%}}
    references: 1
  - name: "other types, over 256m"
    share: 0.001036%
    size: {histogram: {1344: 2.28%, 2976: 0.28%, 4128: 97.3%, 7712: 0.0934%}}
    lifetime: {histogram: {287.4m: 100%}}
  - name: "other types, kept"
    share: 0.2571%
    size: 1024 # small objects without pointers, packed
    lifetime: {histogram: {forever: 100%}}
  - name: "GC_malloc and others from 7k, under 4m"
    share: 0.1042%
    size: {histogram: {8032: 7.78%, 8592: 8.48%, 12304: 20.1%, 13792: 23.3%, 16128: 7.78%, 18896: 6.18%, 24592: 14%, 28144: 10.1%, 32032: 2.3%}}
    lifetime: {histogram: {35.92k: 46.3%, 1.78m: 53.7%}}
    references: 8
  - name: "GC_malloc and others from 7k, 4m to 32m"
    share: 0.05795%
    size: {histogram: {11632: 29.5%, 14080: 7.14%, 16032: 7.14%, 24416: 23.7%, 28144: 20.7%, 32032: 11.8%}}
    lifetime: {histogram: {17.95m: 100%}}
    references: 8
  - name: "GC_malloc and others from 7k, kept"
    share: 0.01435%
    size: {histogram: {11568: 38.2%, 13280: 11.8%, 16032: 6.51%, 23872: 5.34%, 28144: 35.5%, 32032: 2.67%}}
    lifetime: {histogram: {forever: 100%}}
    references: 8
  - name: "GC_malloc and others from 32k, under 4m"
    share: 0.09464%
    size: {histogram: {49168: 41%, 53360: 14.8%, 56224: 14.8%, 64032: 14.8%, 74592: 14.8%}}
    lifetime: {histogram: {1.78m: 100%}}
    references: 8
  - name: "GC_malloc and others from 32k, 4m to 32m"
    share: 0.02686%
    size: 49168
    lifetime: {histogram: {14.25m: 100%}}
    references: 8
  - name: "GC_malloc_atomic and others from 83k, under 4m"
    share: 0.1206%
    size: {histogram: {94320: 15.8%, 98320: 28.1%, 128032: 28.1%, 210688: 28.1%}}
    lifetime: {histogram: {immediate: 98.99%, 483.7k: 1.01%}}
  - name: "GC_malloc_atomic and others from 83k, 32m to 256m"
    share: 0.06202%
    size: {histogram: {94320: 22.5%, 224816: 77.5%}}
    lifetime: {histogram: {228.1m: 100%}}
  - name: "GC_malloc_atomic and others from 83k, over 256m"
    share: 0.03102%
    size: {histogram: {94320: 12.7%, 112432: 87.3%}}
    lifetime: {histogram: {287.4m: 100%}}
  - name: "GC_malloc_atomic from 256k, kept"
    share: 0.101%
    size: 449584
    lifetime: {histogram: {forever: 100%}}

phases:
  - total: 737k
    shares:
      "GC_malloc, under 4m": 13.02%
      "GC_malloc, kept": 65.12%
      "other types, kept": 1.641%
      "GC_malloc and others from 7k, kept": 5.319%
      "GC_malloc_atomic and others from 83k, over 256m": 14.9%
  - total: 1640k
    shares:
      "GC_malloc, under 4m": 9.755%
      "GC_malloc, kept": 29.93%
      "other types, under 4m": 3.902%
      "other types, over 256m": 0.2458%
      "other types, kept": 56.16%
  - total: 1505k
    shares:
      "GC_malloc, under 4m": 23.62%
      "GC_malloc, kept": 59.47%
      "other types, kept": 2.325%
      "GC_malloc_atomic and others from 83k, 32m to 256m": 14.59%
  - total: 9134k
    shares:
      "GC_malloc, under 4m": 85.91%
      "GC_malloc, 4m to 32m": 5.134%
      "GC_malloc, kept": 1.051%
      "other types, under 4m": 6.183%
      "other types, 4m to 32m": 0.4735%
      "other types, kept": 0.3503%
      "GC_malloc and others from 7k, under 4m": 0.602%
      "GC_malloc and others from 7k, 4m to 32m": 0.3009%
  - total: 12277k
    shares:
      "GC_malloc, under 4m": 98.35%
      "GC_malloc, 4m to 32m": 0.2469%
      "other types, under 4m": 0.782%
      "other types, 4m to 32m": 0.5213%
      "GC_malloc and others from 7k, under 4m": 0.09787%
  - total: 12397k
    shares:
      "GC_malloc, under 4m": 89.22%
      "GC_malloc, 4m to 32m": 8.49%
      "GC_malloc, 32m to 256m": 0.2581%
      "other types, under 4m": 1.839%
      "GC_malloc and others from 7k, under 4m": 0.1937%
  - total: 12448k
    shares:
      "GC_malloc, under 4m": 99.36%
      "GC_malloc, 4m to 32m": 0.6386%
  - total: 24518k
    shares:
      "GC_malloc, under 4m": 95.87%
      "GC_malloc, 4m to 32m": 1.282%
      "GC_malloc, 32m to 256m": 2.851%
  - total: 49791k
    shares:
      "GC_malloc, under 4m": 95.64%
      "GC_malloc, 4m to 32m": 4.034%
      "GC_malloc, 32m to 256m": 0.002324%
      "other types, under 4m": 0.3202%
  - total: 12448k
    shares:
      "GC_malloc, under 4m": 96.07%
      "GC_malloc, 4m to 32m": 0.07146%
      "GC_malloc, 32m to 256m": 3.599%
      "other types, under 4m": 0.2537%
  - total: 24447k
    shares:
      "GC_malloc, under 4m": 99.46%
      "GC_malloc, 4m to 32m": 0.1479%
      "GC_malloc, 32m to 256m": 0.1309%
      "other types, under 4m": 0.2567%
      "other types, 4m to 32m": 0.005108%
  - total: 74407k
    shares:
      "GC_malloc, under 4m": 96.55%
      "GC_malloc, 4m to 32m": 3.156%
      "GC_malloc, 32m to 256m": 0.1558%
      "GC_malloc, kept": 0.004587%
      "other types, under 4m": 0.1277%
      "other types, 4m to 32m": 0.006656%
  - total: 12479k
    shares:
      "GC_malloc, under 4m": 88.12%
      "GC_malloc, 4m to 32m": 6.216%
      "GC_malloc, 32m to 256m": 0.07603%
      "other types, under 4m": 0.2564%
      "GC_malloc and others from 7k, under 4m": 0.2985%
      "GC_malloc and others from 7k, 4m to 32m": 1.048%
      "GC_malloc and others from 32k, 4m to 32m": 0.7696%
      "GC_malloc_atomic from 256k, kept": 3.212%
  - total: 12567k
    shares:
      "GC_malloc, under 4m": 99.12%
      "GC_malloc, 4m to 32m": 0.4436%
      "GC_malloc and others from 32k, under 4m": 0.4369%
  - total: 12144k
    shares:
      "GC_malloc, under 4m": 82.37%
      "GC_malloc, 4m to 32m": 1.074%
      "GC_malloc, kept": 0.2593%
      "other types, under 4m": 8.523%
      "other types, 4m to 32m": 0.3764%
      "other types, kept": 0.06612%
      "GC_malloc and others from 7k, under 4m": 1.473%
      "GC_malloc and others from 32k, under 4m": 2.335%
      "GC_malloc_atomic and others from 83k, under 4m": 3.514%
  - total: 124153k
    shares:
      "GC_malloc, under 4m": 96.64%
      "GC_malloc, 4m to 32m": 2.176%
      "GC_malloc, 32m to 256m": 0.2471%
      "GC_malloc, kept": 0.09365%
      "other types, under 4m": 0.5553%
      "other types, 4m to 32m": 0.00498%
      "other types, kept": 0.01011%
      "GC_malloc and others from 7k, under 4m": 0.08584%
      "GC_malloc and others from 7k, 4m to 32m": 0.05783%
      "GC_malloc and others from 7k, kept": 0.01432%
      "GC_malloc and others from 32k, under 4m": 0.03013%
      "GC_malloc and others from 32k, 4m to 32m": 0.008549%
      "GC_malloc_atomic and others from 83k, under 4m": 0.04188%
      "GC_malloc_atomic and others from 83k, 32m to 256m": 0.02154%
      "GC_malloc_atomic and others from 83k, over 256m": 0.01077%
