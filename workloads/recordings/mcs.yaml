# Mono's C# compiler compiles 900 generated classes.
# benchmarks/recordings.sh makes its input, and runs:
#   gclab record -c real-mono -o mcs.yaml -- mcs -t:library classes.cs
# Written by `gclab record`. Lifetimes are in bytes allocated.
recording:
  runtime: real-mono
  version: "Mono 6.8.0.105"
  program: "mcs args=hidden-73edff"
  machine: "AMD EPYC"
  threads: 1
  settings: {nursery-size: 4m, los-threshold: 8000, major: marksweep-conc}
  recorded-with: {}
  stolen: 5%
  measured: {collections: 72, oldest-collections: 6, promoted: 137934k, pause-total: 487368us}
  replayed: {collections: 68, oldest-collections: 5, promoted: 125856k, peak-objects: 133354k, pause-total: 452775us}
  reproduces: true
  digest: "d95cab7d65e231a1"
  costs:
    warm-up: 0k
    mutator-per-mib: 5776.5us
    new-memory-per-mib: 463.6us
    allocated-per-background-mib: 201k
    gc-threads: 1
    peak-rss: 188812k
    peak-heap: 150368k
    replay-error: 8%
    misses-per-mib: {1m: 0.0us, 4m: 186.0us, 16m: 157.0us, 64m: 654.0us}
    gen0: {fixed: 0.0us, per-mib: 2838.1us, spread: 23%} # from 66 collections
    gen1: {fixed: 0.0us, per-mib: 2838.1us, spread: 47%} # from 0 collections
    background: {fixed: 14105us, per-mib: 36.1us, spread: 33%} # from 5 collections

classes:
  - name: "SimpleName, under 4m"
    share: 0.2939%
    size: 48
    lifetime: {histogram: {immediate: 100%}}
    references: 3
  - name: "SimpleName, 32m to 256m"
    share: 2.453%
    size: 48
    lifetime: {histogram: {114m: 6.98%, 143.7m: 89.7%, 181m: 3.36%}}
    references: 3
    together: 4k
  - name: "LocatedToken, under 4m"
    share: 8.806%
    size: 40
    lifetime: {histogram: {immediate: 100%}}
    references: 2
  - name: "LocatedToken, 32m to 256m"
    share: 0.2079%
    size: 40
    lifetime: {histogram: {90.51m: 100%}}
    references: 2
    together: 4k
  - name: "Binary, under 4m"
    share: 0.3721%
    size: 56
    lifetime: {histogram: {immediate: 36.1%, 143.7k: 16.9%, 228.1k: 7.42%, 287.4k: 7.42%, 362k: 7.42%, 2.24m: 24.7%, 2.83m: 0.0442%}}
    references: 3
  - name: "Binary, 32m to 256m"
    share: 1.731%
    size: 56
    lifetime: {histogram: {114m: 4.85%, 143.7m: 25.5%, 181m: 69.7%}}
    references: 3
    together: 4k
  - name: "MemberSpec[], under 4m"
    share: 0.9784%
    size: {histogram: {40: 13.5%, 64: 46.2%, 96: 9.81%, 160: 16%, 288: 14.5%, 544: 0.0541%}}
    lifetime: {histogram: {immediate: 70.05%, 56.36k: 2.1%, 71.84k: 2.01%, 90.51k: 2.01%, 114k: 2.01%, 143.7k: 5.37%, 181k: 16.4%, 287.4k: 0.0543%}}
    references: 3
  - name: "MemberSpec[], 32m to 256m"
    share: 0.1723%
    size: {histogram: {40: 70.3%, 88: 22.3%, 544: 7.42%}}
    lifetime: {histogram: {90.51m: 20%, 114m: 20%, 143.7m: 20%, 181m: 20%, 228.1m: 20%}}
    references: 3
    together: 4k
    pinned: 0.642%
  - name: "MemberSpec[], over 256m"
    share: 0.03445%
    size: {histogram: {40: 70.3%, 88: 22.3%, 544: 7.42%}}
    lifetime: {histogram: {287.4m: 100%}}
    references: 3
    together: 4k
    pinned: 0.642%
  - name: "MemberSpec[], kept"
    share: 1.412%
    size: {histogram: {40: 70.3%, 88: 22.3%, 544: 7.42%}}
    lifetime: {histogram: {forever: 100%}}
    references: 3
    together: 4k
    pinned: 0.642%
  - name: "Int32[], under 4m"
    share: 1.047%
    size: {histogram: {48: 68.8%, 64: 26.6%, 96: 4.26%, 168: 0.197%, 824: 0.0768%, 3280: 0.0207%, 6888: 0.00761%}}
    lifetime: {histogram: {immediate: 81.28%, 910.2k: 18.7%}}
    references: 1
    pinned: 0.0149%
  - name: "Int32[], 4m to 32m"
    share: 0.1731%
    size: {histogram: {48: 56.6%, 64: 18%, 96: 8.88%, 104: 10.9%, 160: 3.98%, 184: 1.58%, 2752: 0.0533%, 4392: 0.0202%}}
    lifetime: {histogram: {22.63m: 10.6%, 28.51m: 89.4%}}
    references: 1
    together: 4k
    pinned: 0.823%
  - name: "Int32[], 32m to 256m"
    share: 1.274%
    size: {histogram: {48: 30.4%, 64: 40.8%, 96: 12.8%, 104: 8.12%, 160: 5.2%, 184: 2.09%, 320: 0.396%, 824: 0.0769%, 3312: 0.0158%, 6000: 0.0264%}}
    lifetime: {histogram: {57.02m: 2.3%, 114m: 41%, 143.7m: 5.11%, 181m: 51.6%}}
    references: 1
    together: 4k
    pinned: 0.166%
  - name: "other types, under 4m"
    share: 35.54%
    size: {histogram: {24: 4.95%, 32: 36.9%, 40: 25.6%, 48: 9.25%, 56: 2.53%, 64: 5.89%, 80: 4.83%, 104: 2.68%, 112: 2.17%, 120: 0.144%, 144: 2.23%, 168: 2.04%, 200: 0.0943%, 288: 0.659%, 776: 0.00369%, 1368: 0.00603%, 2504: 0.00301%, 5048: 0.00125%}}
    lifetime: {histogram: {immediate: 90.54%, 35.92k: 1.3%, 56.4k: 1.02%, 126.8k: 1.78%, 194.7k: 1.39%, 677.7k: 1.76%, 1.62m: 1.95%, 2.83m: 0.27%}}
    references: 1
    pinned: 0.123%
  - name: "other types, 4m to 32m"
    share: 2.662%
    size: {histogram: {24: 3.05%, 32: 13%, 40: 18.2%, 48: 38.5%, 56: 7.01%, 64: 4.43%, 80: 4.16%, 104: 6.36%, 112: 2.31%, 120: 0.198%, 160: 1.5%, 200: 0.119%, 416: 1.02%, 616: 0.175%, 2440: 0.00566%, 4792: 0.00448%}}
    lifetime: {histogram: {11.31m: 16.4%, 22.63m: 8.43%, 28.51m: 75.2%}}
    references: 1
    together: 4k
    pinned: 0.0722%
  - name: "other types, 32m to 256m"
    share: 37.19%
    size: {histogram: {24: 2.65%, 32: 14.1%, 40: 26.5%, 48: 19.5%, 56: 8.55%, 64: 8.88%, 80: 6.27%, 96: 3.92%, 112: 3.57%, 120: 0.448%, 144: 2.33%, 176: 1.6%, 200: 0.726%, 384: 0.732%, 616: 0.227%, 1760: 0.00386%, 3112: 0.00296%, 5544: 0.00176%}}
    lifetime: {histogram: {78.26m: 1.99%, 142.9m: 2.79%, 181m: 95.2%}}
    references: 1
    together: 4k
    pinned: 0.132%
  - name: "Int32[] and others from 7k, under 4m"
    share: 0.2269%
    size: {histogram: {8224: 16.4%, 10064: 24.2%, 12480: 5.79%, 13752: 10.8%, 16416: 11.1%, 18408: 5.1%, 22088: 13.9%, 24000: 3.95%, 28720: 8.63%}}
    lifetime: {histogram: {immediate: 99.17%, 240.8k: 0.826%}}
    references: 8
  - name: "Int32[] and others from 7k, 4m to 32m"
    share: 0.01555%
    size: {histogram: {8224: 13.7%, 8504: 10.1%, 10216: 20.2%, 12520: 16.8%, 13728: 6.52%, 16416: 11%, 18408: 4.68%, 22088: 7.62%, 24000: 3.62%, 28448: 5.74%}}
    lifetime: {histogram: {11.09m: 14.9%, 14.25m: 85.1%}}
    references: 8
  - name: "Int32[] and others from 7k, 32m to 256m"
    share: 0.3272%
    size: {histogram: {8224: 11.6%, 8504: 8.82%, 9752: 13.3%, 11680: 6.63%, 12880: 5.48%, 13968: 6.08%, 16232: 4.56%, 16416: 5.78%, 17880: 6.23%, 20040: 3.96%, 21744: 7.15%, 23784: 3.04%, 26080: 3.27%, 26504: 5%, 30040: 3.04%, 30936: 3.04%, 31992: 3.04%}}
    lifetime: {histogram: {45.25m: 11.2%, 90.29m: 88.2%, 184.2m: 0.612%}}
    references: 8
  - name: "Int32[] and others from 7k, kept"
    share: 0.02735%
    size: {histogram: {8224: 24.2%, 8504: 7.86%, 9648: 11%, 11608: 6.39%, 13048: 6.34%, 14176: 4.72%, 16232: 4.72%, 16416: 4.68%, 17720: 4.72%, 20056: 3.98%, 21624: 5.54%, 23784: 3.15%, 26192: 3.15%, 30048: 3.18%, 30936: 3.15%, 31992: 3.15%}}
    lifetime: {histogram: {forever: 100%}}
    references: 8
  - name: "Record[] and others from 32k, under 4m"
    share: 0.1481%
    size: {histogram: {32800: 29.3%, 46376: 21.6%, 49184: 10.8%, 56024: 21.6%, 61824: 10.8%, 65568: 5.79%}}
    lifetime: {histogram: {immediate: 99.23%, 203.7k: 0.767%}}
    references: 8
  - name: "Record[] and others from 32k, 32m to 256m"
    share: 0.01586%
    size: {histogram: {32800: 10.8%, 36480: 7.55%, 39776: 7.55%, 43144: 10.1%, 46376: 10.1%, 48824: 5.03%, 49384: 5.03%, 50872: 5.03%, 55232: 5.03%, 56744: 5.03%, 61512: 7.55%, 65568: 6.2%, 67400: 5.03%, 71600: 5.03%, 75624: 5.03%}}
    lifetime: {histogram: {228.1m: 100%}}
    references: 8
  - name: "Record[] and others from 32k, over 256m"
    share: 0.01586%
    size: {histogram: {32800: 10.8%, 36480: 7.55%, 39776: 7.55%, 43144: 10.1%, 46376: 10.1%, 48824: 5.03%, 49384: 5.03%, 50872: 5.03%, 55232: 5.03%, 56744: 5.03%, 61512: 7.55%, 65568: 6.2%, 67400: 5.03%, 71600: 5.03%, 75624: 5.03%}}
    lifetime: {histogram: {287.4m: 100%}}
    references: 8
  - name: "Record[] and others from 32k, kept"
    share: 0.6501%
    size: {histogram: {32800: 10.8%, 36480: 7.55%, 39776: 7.55%, 43144: 10.1%, 46376: 10.1%, 48824: 5.03%, 49384: 5.03%, 50872: 5.03%, 55232: 5.03%, 56744: 5.03%, 61512: 7.55%, 65568: 6.2%, 67400: 5.03%, 71600: 5.03%, 75624: 5.03%}}
    lifetime: {histogram: {forever: 100%}}
    references: 8
  - name: "Byte[] and others from 83k, under 4m"
    share: 0.04926%
    size: {histogram: {92392: 5.47%, 116696: 83.6%, 129648: 2.74%, 131104: 5.47%, 196640: 2.74%}}
    lifetime: {histogram: {immediate: 99.02%, 835.7k: 0.981%}}
    references: 8
  - name: "Byte[] and others from 83k, 32m to 256m"
    share: 1.397%
    size: {histogram: {91712: 13.3%, 99896: 6.61%, 110040: 6.61%, 124024: 6.72%, 129144: 6.72%, 129704: 6.61%, 131104: 9.85%, 135928: 6.72%, 141960: 6.72%, 153056: 6.72%, 163040: 6.72%, 192024: 3.36%, 196328: 3.36%, 196640: 3.25%, 218120: 3.36%, 242504: 3.36%}}
    lifetime: {histogram: {90.51m: 3.13%, 114m: 96.9%}}
    references: 8
  - name: "Byte[] and others from 256k, 32m to 256m"
    share: 0.1835%
    size: {histogram: {262176: 15.4%, 285208: 7.64%, 295544: 7.7%, 341064: 7.7%, 343552: 7.7%, 347976: 7.7%, 350552: 7.7%, 432208: 7.7%, 524320: 15.4%, 545256: 7.62%, 614984: 7.7%}}
    lifetime: {histogram: {90.51m: 19.9%, 114m: 20%, 143.7m: 20%, 181m: 20%, 228.1m: 20%}}
  - name: "Byte[] and others from 256k, over 256m"
    share: 0.03675%
    size: {histogram: {262176: 15.4%, 285208: 7.7%, 295544: 7.69%, 341064: 7.69%, 343552: 7.69%, 347976: 7.69%, 350552: 7.69%, 432208: 7.69%, 524320: 15.4%, 545256: 7.7%, 614984: 7.69%}}
    lifetime: {histogram: {287.4m: 100%}}
  - name: "Byte[] and others from 256k, kept"
    share: 1.507%
    size: {histogram: {262176: 15.4%, 285208: 7.7%, 295544: 7.69%, 341064: 7.69%, 343552: 7.69%, 347976: 7.69%, 350552: 7.69%, 432208: 7.69%, 524320: 15.4%, 545256: 7.7%, 614984: 7.69%}}
    lifetime: {histogram: {forever: 100%}}
  - name: "Byte[] from 1024k, under 4m"
    share: 1.023%
    size: {histogram: {1048608: 50%, 2097184: 50%}}
    lifetime: {histogram: {immediate: 98.77%, 483.7k: 1.06%, 2.88m: 0.176%}}
  - name: "Byte[] from 1024k, kept"
    share: 0.02465%
    size: {histogram: {1048608: 50%, 2097184: 50%}}
    lifetime: {histogram: {forever: 100%}}

phases:
  - total: 2074k
    shares:
      "SimpleName, 32m to 256m": 7.269%
      "LocatedToken, 32m to 256m": 27.62%
      "Binary, 32m to 256m": 7.269%
      "Int32[], 32m to 256m": 1.454%
      "other types, under 4m": 3.708%
      "other types, 4m to 32m": 0.2306%
      "other types, 32m to 256m": 42.16%
      "Int32[] and others from 7k, 32m to 256m": 0.3873%
      "Record[] and others from 32k, 32m to 256m": 0.09878%
      "Record[] and others from 32k, over 256m": 0.09878%
      "Record[] and others from 32k, kept": 4.05%
      "Byte[] and others from 83k, 32m to 256m": 5.652%
  - total: 77541k
    shares:
      "SimpleName, 32m to 256m": 8.321%
      "LocatedToken, under 4m": 30.56%
      "LocatedToken, 32m to 256m": 0.03888%
      "Binary, 32m to 256m": 5.21%
      "Int32[], under 4m": 0.4837%
      "Int32[], 4m to 32m": 0.008227%
      "Int32[], 32m to 256m": 0.6063%
      "other types, under 4m": 5.988%
      "other types, 4m to 32m": 0.363%
      "other types, 32m to 256m": 48.19%
      "Int32[] and others from 7k, under 4m": 0.01477%
      "Int32[] and others from 7k, 4m to 32m": 0.01504%
      "Int32[] and others from 7k, 32m to 256m": 0.1439%
      "Int32[] and others from 7k, kept": 0.009437%
      "Record[] and others from 32k, kept": 0.04606%
  - total: 8732k
    shares:
      "SimpleName, 32m to 256m": 5.524%
      "LocatedToken, under 4m": 21.08%
      "Binary, 32m to 256m": 1.726%
      "Int32[], under 4m": 0.02525%
      "Int32[], 4m to 32m": 0.6523%
      "Int32[], 32m to 256m": 1.598%
      "other types, under 4m": 3.869%
      "other types, 4m to 32m": 1.361%
      "other types, 32m to 256m": 37.42%
      "Int32[] and others from 7k, under 4m": 0.7644%
      "Int32[] and others from 7k, 4m to 32m": 0.0352%
      "Int32[] and others from 7k, 32m to 256m": 1.243%
      "Int32[] and others from 7k, kept": 0.08388%
      "Record[] and others from 32k, 32m to 256m": 0.08199%
      "Record[] and others from 32k, over 256m": 0.08199%
      "Record[] and others from 32k, kept": 3.362%
      "Byte[] and others from 83k, 32m to 256m": 6.968%
      "Byte[] and others from 256k, 32m to 256m": 1.493%
      "Byte[] and others from 256k, over 256m": 0.3007%
      "Byte[] and others from 256k, kept": 12.33%
  - total: 9278k
    shares:
      "Int32[], under 4m": 0.4276%
      "Int32[], 32m to 256m": 0.8007%
      "other types, under 4m": 11.54%
      "other types, 32m to 256m": 20.53%
      "Int32[] and others from 7k, under 4m": 2.793%
      "Int32[] and others from 7k, 4m to 32m": 0.1379%
      "Int32[] and others from 7k, 32m to 256m": 4.03%
      "Int32[] and others from 7k, kept": 0.3806%
      "Record[] and others from 32k, under 4m": 2.907%
      "Record[] and others from 32k, 32m to 256m": 0.2175%
      "Record[] and others from 32k, over 256m": 0.2175%
      "Record[] and others from 32k, kept": 8.919%
      "Byte[] and others from 83k, under 4m": 1.224%
      "Byte[] and others from 83k, 32m to 256m": 21.73%
      "Byte[] and others from 256k, 32m to 256m": 2.568%
      "Byte[] and others from 256k, over 256m": 0.5137%
      "Byte[] and others from 256k, kept": 21.06%
  - total: 8808k
    shares:
      "MemberSpec[], 32m to 256m": 0.5826%
      "MemberSpec[], over 256m": 0.1165%
      "MemberSpec[], kept": 4.778%
      "Int32[], under 4m": 0.1315%
      "Int32[], 32m to 256m": 0.6564%
      "other types, under 4m": 17.14%
      "other types, 4m to 32m": 2.302%
      "other types, 32m to 256m": 62.37%
      "Int32[] and others from 7k, under 4m": 1.77%
      "Int32[] and others from 7k, 4m to 32m": 0.0961%
      "Int32[] and others from 7k, 32m to 256m": 1.853%
      "Int32[] and others from 7k, kept": 0.1749%
      "Record[] and others from 32k, 32m to 256m": 0.0628%
      "Record[] and others from 32k, over 256m": 0.0628%
      "Record[] and others from 32k, kept": 2.575%
      "Byte[] and others from 83k, 32m to 256m": 5.337%
  - total: 174347k
    shares:
      "SimpleName, under 4m": 0.4889%
      "SimpleName, 32m to 256m": 0.01729%
      "Binary, under 4m": 0.619%
      "Binary, 32m to 256m": 0.3887%
      "MemberSpec[], under 4m": 1.627%
      "MemberSpec[], 32m to 256m": 0.2571%
      "MemberSpec[], over 256m": 0.05142%
      "MemberSpec[], kept": 2.108%
      "Int32[], under 4m": 1.493%
      "Int32[], 4m to 32m": 0.2512%
      "Int32[], 32m to 256m": 1.672%
      "other types, under 4m": 53.7%
      "other types, 4m to 32m": 4.001%
      "other types, 32m to 256m": 32.73%
      "Int32[] and others from 7k, under 4m": 0.07176%
      "Int32[] and others from 7k, 4m to 32m": 0.003654%
      "Int32[] and others from 7k, 32m to 256m": 0.07258%
      "Int32[] and others from 7k, kept": 0.005282%
      "Record[] and others from 32k, under 4m": 0.06876%
      "Record[] and others from 32k, 32m to 256m": 0.003389%
      "Record[] and others from 32k, over 256m": 0.003389%
      "Record[] and others from 32k, kept": 0.1389%
      "Byte[] and others from 83k, under 4m": 0.007775%
      "Byte[] and others from 83k, 32m to 256m": 0.2227%
  - total: 9242k
    shares:
      "Int32[], under 4m": 0.05867%
      "Int32[], 32m to 256m": 0.07141%
      "other types, under 4m": 19.68%
      "other types, 4m to 32m": 1.474%
      "other types, 32m to 256m": 20.6%
      "Int32[] and others from 7k, under 4m": 0.4281%
      "Int32[] and others from 7k, 4m to 32m": 0.02958%
      "Int32[] and others from 7k, 32m to 256m": 0.6179%
      "Int32[] and others from 7k, kept": 0.05148%
      "Record[] and others from 32k, under 4m": 0.4329%
      "Record[] and others from 32k, 32m to 256m": 0.04633%
      "Record[] and others from 32k, over 256m": 0.04633%
      "Record[] and others from 32k, kept": 1.9%
      "Byte[] and others from 83k, under 4m": 0.1704%
      "Byte[] and others from 83k, 32m to 256m": 4.881%
      "Byte[] and others from 256k, 32m to 256m": 1.768%
      "Byte[] and others from 256k, over 256m": 0.3536%
      "Byte[] and others from 256k, kept": 14.5%
      "Byte[] from 1024k, under 4m": 32.11%
      "Byte[] from 1024k, kept": 0.7734%
