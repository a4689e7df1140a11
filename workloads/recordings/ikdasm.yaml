# Mono's disassembler lists its core library.
# benchmarks/recordings.sh makes its input, and runs:
#   gclab record -c real-mono -o ikdasm.yaml -- ikdasm -out=corlib.il /usr/lib/mono/4.5/mscorlib.dll
# Written by `gclab record`. Lifetimes are in bytes allocated.
recording:
  runtime: real-mono
  version: "Mono 6.8.0.105"
  program: "ikdasm mscorlib.dll args=hidden-893237"
  machine: "AMD EPYC"
  threads: 1
  settings: {nursery-size: 4m, los-threshold: 8000, major: marksweep-conc}
  recorded-with: {}
  stolen: 1%
  measured: {collections: 53, oldest-collections: 1, promoted: 11858k, pause-total: 46598us}
  replayed: {collections: 54, oldest-collections: 1, promoted: 11852k, peak-objects: 23397k, pause-total: 46770us}
  reproduces: true
  digest: "7da80235b128afca"
  costs:
    warm-up: 0k
    mutator-per-mib: 14153us
    new-memory-per-mib: 388.9us
    allocated-per-background-mib: 120k
    gc-threads: 1
    peak-rss: 52008k
    peak-heap: 27210k
    replay-error: 5%
    misses-per-mib: {1m: 0.0us, 4m: 61.0us, 16m: 189.0us, 64m: 441.0us}
    gen0: {fixed: 352.3us, per-mib: 2014.6us, spread: 12%} # from 52 collections
    gen1: {fixed: 352.3us, per-mib: 2014.6us, spread: 25%} # from 0 collections
    background: {fixed: 352.3us, per-mib: 566.8us, spread: 10%} # from 1 collections

classes:
  - name: "String, under 4m"
    share: 48.26%
    size: {histogram: {24: 10.4%, 48: 13.5%, 64: 25.5%, 88: 17.7%, 112: 4.21%, 152: 9.69%, 192: 7.78%, 232: 5.54%, 296: 4.68%, 400: 0.878%, 584: 0.0648%, 1040: 0.00602%}}
    lifetime: {histogram: {immediate: 97.69%, 53.51k: 1.81%, 73.25k: 0.506%}}
    references: 1
  - name: "String, 32m to 256m"
    share: 0.1627%
    size: {histogram: {24: 12.8%, 40: 23.8%, 48: 18.5%, 56: 16.5%, 72: 14.8%, 104: 10.8%, 168: 2.17%, 328: 0.544%}}
    lifetime: {histogram: {35.92m: 11.1%, 45.25m: 11.1%, 57.02m: 11.1%, 71.84m: 11.1%, 90.51m: 11.1%, 114m: 11.1%, 143.7m: 11.1%, 181m: 11.1%, 228.1m: 11.1%}}
    references: 1
    together: 4k
    pinned: 1.55%
  - name: "String, kept"
    share: 0.7232%
    size: {histogram: {24: 12.8%, 40: 23.8%, 48: 18.5%, 56: 16.5%, 72: 14.8%, 104: 10.8%, 168: 2.17%, 328: 0.544%}}
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
    pinned: 1.55%
  - name: "Int32, under 4m"
    share: 8.217%
    size: 24
    lifetime: {histogram: {immediate: 100%}}
    references: 1
  - name: "ParameterInfo[], under 4m"
    share: 4.641%
    size: {histogram: {32: 26.9%, 40: 37.7%, 48: 20.3%, 56: 6.74%, 72: 7.88%, 104: 0.379%, 176: 0.156%}}
    lifetime: {histogram: {immediate: 65.03%, 56.96k: 23.7%, 71.84k: 9.05%, 1.71m: 2.22%}}
    references: 2
  - name: "ParameterInfo[], 4m to 32m"
    share: 0.007726%
    size: {histogram: {32: 32%, 40: 43.6%, 48: 13.7%, 56: 4.99%, 72: 5.64%}}
    lifetime: {histogram: {28.51m: 100%}}
    references: 1
    together: 4k
  - name: "ParameterInfo[], 32m to 256m"
    share: 0.06954%
    size: {histogram: {32: 32%, 40: 43.6%, 48: 13.7%, 56: 4.99%, 72: 5.64%}}
    lifetime: {histogram: {35.92m: 11.1%, 45.25m: 11.1%, 57.02m: 11.1%, 71.84m: 11.1%, 90.51m: 11.1%, 114m: 11.1%, 143.7m: 11.1%, 181m: 11.1%, 228.1m: 11.1%}}
    references: 1
    together: 4k
  - name: "ParameterInfo[], kept"
    share: 0.309%
    size: {histogram: {32: 32%, 40: 43.6%, 48: 13.7%, 56: 4.99%, 72: 5.64%}}
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
  - name: "Type[], under 4m"
    share: 2.094%
    size: {histogram: {32: 8.98%, 40: 63.1%, 48: 12.5%, 56: 1.71%, 64: 4.49%, 80: 2.73%, 96: 6.32%, 192: 0.166%, 2080: 0.000974%, 4128: 0.000974%}}
    lifetime: {histogram: {immediate: 23%, 35.92k: 20.9%, 45.25k: 20.9%, 57.02k: 20.9%, 71.84k: 6.93%, 141.3k: 6.52%, 181k: 0.754%}}
    references: 2
  - name: "Type[], 4m to 32m"
    share: 0.01291%
    size: {histogram: {32: 29.1%, 40: 30.3%, 48: 23.5%, 56: 8.32%, 72: 7.92%, 104: 0.896%}}
    lifetime: {histogram: {28.51m: 100%}}
    references: 2
    together: 4k
  - name: "Type[], 32m to 256m"
    share: 0.1162%
    size: {histogram: {32: 29.1%, 40: 30.3%, 48: 23.5%, 56: 8.32%, 72: 7.92%, 104: 0.896%}}
    lifetime: {histogram: {35.92m: 11.1%, 45.25m: 11.1%, 57.02m: 11.1%, 71.84m: 11.1%, 90.51m: 11.1%, 114m: 11.1%, 143.7m: 11.1%, 181m: 11.1%, 228.1m: 11.1%}}
    references: 2
    together: 4k
  - name: "Type[], kept"
    share: 0.5163%
    size: {histogram: {32: 29.1%, 40: 30.3%, 48: 23.5%, 56: 8.32%, 72: 7.92%, 104: 0.896%}}
    lifetime: {histogram: {forever: 100%}}
    references: 2
    together: 4k
  - name: "MethodDefImpl, 4m to 32m"
    share: 0.01644%
    size: 72
    lifetime: {histogram: {28.51m: 100%}}
    references: 6
    together: 4k
  - name: "MethodDefImpl, 32m to 256m"
    share: 0.148%
    size: 72
    lifetime: {histogram: {35.92m: 11.1%, 45.25m: 11.1%, 57.02m: 11.1%, 71.84m: 11.1%, 90.51m: 11.1%, 114m: 11.1%, 143.7m: 11.1%, 181m: 11.1%, 228.1m: 11.1%}}
    references: 6
    together: 4k
  - name: "MethodDefImpl, kept"
    share: 0.6577%
    size: 72
    lifetime: {histogram: {forever: 100%}}
    references: 6
    together: 4k
  - name: "other types, under 4m"
    share: 27.57%
    size: {histogram: {24: 23.1%, 32: 25.5%, 40: 27.1%, 48: 8.13%, 56: 6.82%, 72: 6.46%, 96: 1.18%, 168: 1.06%, 232: 0.152%, 344: 0.228%, 560: 0.188%, 1320: 0.0114%, 2832: 0.00358%, 5632: 0.00155%}}
    lifetime: {histogram: {immediate: 95.75%, 84k: 3.09%, 775.7k: 1.12%, 1.41m: 0.0502%}}
    references: 1
    pinned: 0.161%
  - name: "other types, 4m to 32m"
    share: 0.03061%
    size: {histogram: {24: 4.29%, 32: 55.1%, 48: 34.6%, 64: 4.27%, 72: 1.59%, 312: 0.000986%, 1760: 0.112%, 3624: 0.0635%, 6072: 0.00144%}}
    lifetime: {histogram: {22.63m: 98.7%, 28.51m: 1.27%}}
    references: 1
    together: 4k
    pinned: 0.656%
  - name: "other types, 32m to 256m"
    share: 0.4357%
    size: {histogram: {24: 4.07%, 32: 53%, 48: 34.2%, 56: 0.422%, 64: 4.01%, 72: 3.92%, 80: 0.296%, 312: 0.0758%, 2448: 0.00609%, 5368: 0.00637%}}
    lifetime: {histogram: {35.92m: 11.1%, 45.25m: 11.1%, 57.02m: 11.1%, 71.84m: 11.1%, 90.51m: 11.1%, 114m: 11.1%, 143.7m: 11.1%, 181m: 11.1%, 228.1m: 11.1%}}
    references: 1
    together: 4k
    pinned: 0.655%
  - name: "other types, kept"
    share: 1.936%
    size: {histogram: {24: 4.07%, 32: 53%, 48: 34.2%, 56: 0.422%, 64: 4.01%, 72: 3.92%, 80: 0.296%, 312: 0.0758%, 2448: 0.00609%, 5368: 0.00637%}}
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
    pinned: 0.655%
  - name: "Int32[] and others from 7k, 4m to 32m"
    share: 0.2631%
    size: {histogram: {8216: 11.4%, 9784: 11.4%, 11864: 8.57%, 14432: 8.57%, 16144: 17.1%, 16416: 8.57%, 20776: 8.57%, 22896: 5.71%, 23840: 5.71%, 27952: 2.86%, 29440: 2.86%, 30640: 2.86%, 30928: 5.71%}}
    lifetime: {histogram: {8.98m: 67.4%, 28.51m: 32.6%}}
    references: 8
  - name: "Record[] and others from 32k, 4m to 32m"
    share: 0.4864%
    size: {histogram: {32800: 13.3%, 33712: 13.3%, 35400: 8.88%, 44584: 13.3%, 46376: 7.84%, 53992: 7.84%, 61824: 4.44%, 64816: 8.88%, 65568: 8.88%, 70112: 13.3%}}
    lifetime: {histogram: {5.65m: 33.4%, 7.13m: 33.3%, 8.98m: 33.3%}}
    references: 8
  - name: "Record[] and others from 32k, 32m to 256m"
    share: 0.02711%
    size: {histogram: {41912: 18.3%, 48976: 8.52%, 56672: 18.3%, 68960: 18.3%, 70376: 18.3%, 77352: 18.3%}}
    lifetime: {histogram: {35.92m: 11.1%, 45.25m: 11.1%, 57.02m: 11.1%, 71.84m: 11.1%, 90.51m: 11.1%, 114m: 11.1%, 143.7m: 11.1%, 181m: 11.1%, 228.1m: 11.1%}}
    references: 8
  - name: "Record[] and others from 32k, kept"
    share: 0.1205%
    size: {histogram: {41912: 18.3%, 48976: 8.52%, 56672: 18.3%, 68960: 18.3%, 70376: 18.3%, 77352: 18.3%}}
    lifetime: {histogram: {forever: 100%}}
    references: 8
  - name: "String[] and others from 83k, 4m to 32m"
    share: 0.6359%
    size: {histogram: {97208: 15%, 118936: 9.43%, 128024: 9.59%, 131104: 18.9%, 134736: 18.9%, 145448: 15%, 202088: 9.43%, 218120: 3.75%}}
    lifetime: {histogram: {11.31m: 100%}}
    references: 8
  - name: "String[] and others from 83k, 32m to 256m"
    share: 0.08007%
    size: {histogram: {101768: 22%, 128024: 15.4%, 129600: 15.6%, 145448: 6.32%, 192024: 15.6%, 218120: 25.1%}}
    lifetime: {histogram: {35.92m: 11.1%, 45.25m: 11.1%, 57.02m: 11.1%, 71.84m: 11.1%, 90.51m: 11.1%, 114m: 11.1%, 143.7m: 11.1%, 181m: 11.1%, 228.1m: 11.1%}}
    references: 8
  - name: "String[] and others from 83k, kept"
    share: 0.3559%
    size: {histogram: {101768: 22%, 128024: 15.4%, 129600: 15.6%, 145448: 6.32%, 192024: 15.6%, 218120: 25.1%}}
    lifetime: {histogram: {forever: 100%}}
    references: 8
  - name: "Byte[] and others from 256k, 4m to 32m"
    share: 1.042%
    size: {histogram: {262176: 16.7%, 267256: 8.23%, 280336: 33.4%, 420488: 16.7%, 581680: 16.7%, 872504: 8.23%}}
    lifetime: {histogram: {11.31m: 100%}}
    references: 8
  - name: "Byte[] and others from 256k, 32m to 256m"
    share: 0.1969%
    size: {histogram: {267256: 10.1%, 285208: 19.9%, 432208: 19.9%, 545256: 19.9%, 614984: 19.9%, 872504: 10.1%}}
    lifetime: {histogram: {35.92m: 11.1%, 45.25m: 11.1%, 57.02m: 11.1%, 71.84m: 11.1%, 90.51m: 11.1%, 114m: 11.1%, 143.7m: 11.1%, 181m: 11.1%, 228.1m: 11.1%}}
    references: 8
  - name: "Byte[] and others from 256k, kept"
    share: 0.875%
    size: {histogram: {267256: 10.1%, 285208: 19.9%, 432208: 19.9%, 545256: 19.9%, 614984: 19.9%, 872504: 10.1%}}
    lifetime: {histogram: {forever: 100%}}
    references: 8

phases:
  - total: 461k
    shares:
      "String, 32m to 256m": 3.667%
      "String, kept": 16.3%
      "other types, under 4m": 7.641%
      "other types, 32m to 256m": 3.08%
      "other types, kept": 13.69%
      "Record[] and others from 32k, 32m to 256m": 2.74%
      "Record[] and others from 32k, kept": 12.18%
      "String[] and others from 83k, 32m to 256m": 7.477%
      "String[] and others from 83k, kept": 33.23%
  - total: 1241k
    shares:
      "other types, under 4m": 0.164%
      "other types, 32m to 256m": 0.2039%
      "other types, kept": 0.9064%
      "Int32[] and others from 7k, 4m to 32m": 5.969%
      "Record[] and others from 32k, 32m to 256m": 3.539%
      "Record[] and others from 32k, kept": 15.73%
      "String[] and others from 83k, 32m to 256m": 1.497%
      "String[] and others from 83k, kept": 6.654%
      "Byte[] and others from 256k, 32m to 256m": 12%
      "Byte[] and others from 256k, kept": 53.34%
  - total: 1741k
    shares:
      "String, under 4m": 5.529%
      "String, 32m to 256m": 0.6469%
      "String, kept": 2.875%
      "other types, under 4m": 2.316%
      "other types, 32m to 256m": 1.741%
      "other types, kept": 7.739%
      "Int32[] and others from 7k, 4m to 32m": 5.566%
      "Record[] and others from 32k, 4m to 32m": 2.602%
      "String[] and others from 83k, 32m to 256m": 2.248%
      "String[] and others from 83k, kept": 9.989%
      "Byte[] and others from 256k, 32m to 256m": 10.79%
      "Byte[] and others from 256k, kept": 47.96%
  - total: 9908k
    shares:
      "String, 32m to 256m": 0.5682%
      "String, kept": 2.525%
      "ParameterInfo[], under 4m": 23.64%
      "ParameterInfo[], 4m to 32m": 0.02475%
      "ParameterInfo[], 32m to 256m": 0.2227%
      "ParameterInfo[], kept": 0.9899%
      "Type[], under 4m": 3.562%
      "Type[], 4m to 32m": 0.1052%
      "Type[], 32m to 256m": 0.9467%
      "Type[], kept": 4.207%
      "MethodDefImpl, 4m to 32m": 0.2599%
      "MethodDefImpl, 32m to 256m": 2.339%
      "MethodDefImpl, kept": 10.39%
      "other types, under 4m": 18.75%
      "other types, 4m to 32m": 0.151%
      "other types, 32m to 256m": 1.693%
      "other types, kept": 7.524%
      "Int32[] and others from 7k, 4m to 32m": 1.493%
      "Record[] and others from 32k, 4m to 32m": 4.264%
      "String[] and others from 83k, 4m to 32m": 5.57%
      "String[] and others from 83k, 32m to 256m": 0.2346%
      "String[] and others from 83k, kept": 1.043%
      "Byte[] and others from 256k, 4m to 32m": 9.492%
  - total: 7127k
    shares:
      "String, under 4m": 0.4501%
      "String, 32m to 256m": 1.58%
      "String, kept": 7.022%
      "ParameterInfo[], under 4m": 10.8%
      "ParameterInfo[], 32m to 256m": 0.07741%
      "ParameterInfo[], kept": 0.344%
      "Type[], 4m to 32m": 0.03441%
      "Type[], 32m to 256m": 0.3097%
      "Type[], kept": 1.376%
      "MethodDefImpl, 4m to 32m": 0.1548%
      "MethodDefImpl, 32m to 256m": 1.393%
      "MethodDefImpl, kept": 6.193%
      "other types, under 4m": 9.384%
      "other types, 4m to 32m": 0.2314%
      "other types, 32m to 256m": 3.288%
      "other types, kept": 14.61%
      "Int32[] and others from 7k, 4m to 32m": 1.186%
      "Record[] and others from 32k, 4m to 32m": 3.659%
      "String[] and others from 83k, 4m to 32m": 9.796%
      "String[] and others from 83k, 32m to 256m": 0.7953%
      "String[] and others from 83k, kept": 3.535%
      "Byte[] and others from 256k, 4m to 32m": 17.7%
      "Byte[] and others from 256k, 32m to 256m": 1.114%
      "Byte[] and others from 256k, kept": 4.949%
  - total: 6829k
    shares:
      "String, under 4m": 38.99%
      "String, 32m to 256m": 0.08244%
      "String, kept": 0.3664%
      "Int32, under 4m": 5.167%
      "ParameterInfo[], under 4m": 1.879%
      "Type[], under 4m": 2.908%
      "other types, under 4m": 37.24%
      "other types, 4m to 32m": 0.01854%
      "other types, 32m to 256m": 0.2634%
      "other types, kept": 1.171%
      "Int32[] and others from 7k, 4m to 32m": 1.532%
      "Record[] and others from 32k, 4m to 32m": 4.702%
      "Record[] and others from 32k, 32m to 256m": 0.02835%
      "Record[] and others from 32k, kept": 0.126%
      "String[] and others from 83k, 4m to 32m": 1.701%
      "Byte[] and others from 256k, 4m to 32m": 1.884%
      "Byte[] and others from 256k, 32m to 256m": 0.356%
      "Byte[] and others from 256k, kept": 1.582%
  - total: 196411k
    shares:
      "String, under 4m": 53.55%
      "String, 32m to 256m": 0.08215%
      "String, kept": 0.3651%
      "Int32, under 4m": 9.179%
      "ParameterInfo[], under 4m": 3.636%
      "ParameterInfo[], 4m to 32m": 0.00724%
      "ParameterInfo[], 32m to 256m": 0.06516%
      "ParameterInfo[], kept": 0.2896%
      "Type[], under 4m": 2.105%
      "Type[], 4m to 32m": 0.008147%
      "Type[], 32m to 256m": 0.07332%
      "Type[], kept": 0.3259%
      "other types, under 4m": 28.78%
      "other types, 4m to 32m": 0.01818%
      "other types, 32m to 256m": 0.2584%
      "other types, kept": 1.149%
      "Int32[] and others from 7k, 4m to 32m": 0.04102%
      "Record[] and others from 32k, 4m to 32m": 0.01968%
      "Record[] and others from 32k, 32m to 256m": 0.001096%
      "Record[] and others from 32k, kept": 0.004872%
      "String[] and others from 83k, 4m to 32m": 0.0288%
      "String[] and others from 83k, 32m to 256m": 0.003588%
      "String[] and others from 83k, kept": 0.01595%
