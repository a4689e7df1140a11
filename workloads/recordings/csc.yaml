# Roslyn, the C# compiler of the .NET SDK, compiles 300 generated classes.
# benchmarks/recordings.sh makes its input, and runs:
#   gclab record -c real-dotnet -o csc.yaml -- dotnet SDK/Roslyn/bincore/csc.dll -nologo -t:library -parallel-
#   classes.cs -r:REFERENCES/System.Runtime.dll -r:REFERENCES/System.Collections.dll
#   -r:REFERENCES/System.Linq.dll
# Written by `gclab record`. Lifetimes are in bytes allocated.
recording:
  runtime: real-dotnet
  version: ".NET 10.0.12"
  program: "dotnet csc.dll args=hidden-d2dc29"
  machine: "AMD EPYC"
  threads: 4
  settings: {los-threshold: 85000, concurrent: true, server: true, datas: true}
  recorded-with: {nursery-size: 4m}
  stolen: 10%
  measured: {collections: 36, oldest-collections: 5, promoted: 53105k, peak-objects: 57317k, pause-total: 328984us}
  replayed: {collections: 38, oldest-collections: 5, promoted: 53886k, peak-objects: 55128k, pause-total: 348752us}
  reproduces: true
  digest: "aa16a86c3719cbfb"
  costs:
    warm-up: 0k
    mutator-per-mib: 34195us
    new-memory-per-mib: 602.2us
    allocated-per-background-mib: 88k
    processors: 2
    gc-threads: 2
    peak-rss: 180340k
    peak-heap: 61564k
    replay-error: 6%
    misses-per-mib: {1m: 0.0us, 4m: 0.0us, 16m: 121.0us, 64m: 1260.0us}
    gen0: {fixed: 724.6us, per-mib: 6483.7us, spread: 49%} # from 23 collections
    gen1: {fixed: 724.6us, per-mib: 2604.9us, spread: 58%} # from 8 collections
    gen2: {fixed: 724.6us, per-mib: 439.1us, spread: 55%} # from 2 collections
    background: {fixed: 724.6us, per-mib: 216.4us, spread: 19%} # from 3 collections

classes:
  - name: "TypeWithAnnotations[], under 4m"
    share: 2.579%
    size: {histogram: {48: 61.2%, 72: 36.7%, 96: 2.11%}}
    lifetime: {histogram: {immediate: 99.88%, 40.58k: 0.125%}}
    references: 1
  - name: "TypeWithAnnotations[], 4m to 32m"
    share: 0.04886%
    size: {histogram: {48: 40.9%, 72: 59.1%}}
    lifetime: {histogram: {28.51m: 100%}}
    references: 1
    together: 4k
  - name: "TypeWithAnnotations[], 32m to 256m"
    share: 0.1607%
    size: {histogram: {48: 43.6%, 72: 56.4%}}
    lifetime: {histogram: {35.92m: 96.2%, 228.1m: 3.85%}}
    references: 1
    together: 4k
  - name: "TypeWithAnnotations[], kept"
    share: 0.2473%
    size: {histogram: {48: 72.7%, 72: 27.3%}}
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
  - name: "UncommonData, under 4m"
    share: 4.347%
    size: 112
    lifetime: {histogram: {immediate: 99.88%, 40.58k: 0.125%}}
    references: 1
  - name: "UncommonData, 4m to 32m"
    share: 0.04937%
    size: 112
    lifetime: {histogram: {7.13m: 100%}}
    references: 1
    together: 4k
  - name: "UncommonData, kept"
    share: 0.04067%
    size: 112
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
  - name: "SubstitutedMethodSymbol, under 4m"
    share: 3.997%
    size: 120
    lifetime: {histogram: {immediate: 85.85%, 558.6k: 10.1%, 3.56m: 4%}}
    references: 1
  - name: "SubstitutedMethodSymbol, 4m to 32m"
    share: 0.03113%
    size: 120
    lifetime: {histogram: {4.49m: 100%}}
    references: 1
    together: 4k
  - name: "SubstitutedMethodSymbol, kept"
    share: 0.03814%
    size: 120
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
  - name: "other types, under 4m"
    share: 63.79%
    size: {histogram: {24: 5.22%, 32: 18.7%, 40: 22.1%, 48: 9.59%, 56: 7.48%, 64: 9.93%, 72: 11.1%, 88: 5.6%, 104: 2.66%, 128: 2.61%, 152: 3.3%, 184: 1.33%, 320: 0.32%, 656: 0.0445%, 1496: 0.00508%, 5088: 0.00138%}}
    lifetime: {histogram: {immediate: 91.35%, 55.99k: 1.82%, 71.84k: 1.71%, 90.51k: 1.71%, 114k: 1.71%, 628.1k: 1.34%, 2.83m: 0.371%}}
    references: 1
  - name: "other types, 4m to 32m"
    share: 1.881%
    size: {histogram: {24: 1.84%, 32: 16.2%, 40: 26.2%, 48: 12.5%, 56: 3.66%, 64: 13.4%, 72: 9.26%, 80: 4.81%, 96: 3.73%, 112: 1.77%, 144: 2.69%, 192: 2.08%, 216: 1.49%, 248: 0.00105%, 272: 0.0919%, 568: 0.12%, 1048: 0.257%, 4120: 0.013%}}
    lifetime: {histogram: {5.66m: 6.36%, 28.51m: 93.6%}}
    references: 1
    together: 4k
  - name: "other types, 32m to 256m"
    share: 1.983%
    size: {histogram: {24: 6.7%, 40: 29.1%, 48: 25%, 56: 6.3%, 64: 14.5%, 96: 9.29%, 168: 7.88%, 208: 0.592%, 272: 0.102%, 560: 0.503%, 1072: 0.0482%}}
    lifetime: {histogram: {35.92m: 74.6%, 90.51m: 4.97%, 228.1m: 20.5%}}
    references: 1
    together: 4k
  - name: "other types, kept"
    share: 16.23%
    size: {histogram: {24: 2.71%, 32: 26.2%, 48: 22.3%, 56: 12.1%, 64: 12.7%, 72: 11.3%, 104: 6.47%, 168: 5.26%, 232: 0.448%, 280: 0.146%, 536: 0.355%, 1120: 0.0183%}}
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
  - name: "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 7k, under 4m"
    share: 0.05099%
    size: {histogram: {8216: 96.7%, 30920: 3.35%}}
    lifetime: {histogram: {immediate: 99.02%, 478.8k: 0.981%}}
  - name: "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 7k, 32m to 256m"
    share: 0.1516%
    size: {histogram: {8216: 31.1%, 13512: 18.7%, 13816: 1.04%, 22520: 10.4%, 30920: 7.55%, 32416: 31.3%}}
    lifetime: {histogram: {45.25m: 48.1%, 57.02m: 48.1%, 228.1m: 3.79%}}
  - name: "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 7k, kept"
    share: 0.2299%
    size: {histogram: {8216: 51.4%, 13512: 12.5%, 13816: 18.4%, 22520: 6.95%, 30920: 5.06%, 32416: 5.71%}}
    lifetime: {histogram: {forever: 100%}}
  - name: "Char[] and others from 32k, under 4m"
    share: 0.05598%
    size: {histogram: {32792: 13%, 40704: 81%, 58872: 4.03%, 68544: 1.96%}}
    lifetime: {histogram: {2.24m: 100%}}
  - name: "Char[] and others from 32k, 32m to 256m"
    share: 0.4227%
    size: {histogram: {32792: 19%, 41560: 8.06%, 47720: 6.27%, 49176: 12%, 60224: 5.58%, 64808: 1.99%, 65560: 19.9%, 67368: 23.4%, 76240: 3.89%}}
    lifetime: {histogram: {57.02m: 85.9%, 228.1m: 14.1%}}
  - name: "Char[] and others from 32k, kept"
    share: 2.379%
    size: {histogram: {32792: 22.2%, 41560: 8.11%, 47720: 6.31%, 49176: 12.1%, 55528: 5.88%, 63328: 3.96%, 65560: 19.5%, 67800: 5.54%, 81072: 16.4%}}
    lifetime: {histogram: {forever: 100%}}
  - name: "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 83k, 32m to 256m"
    share: 0.378%
    size: {histogram: {131104: 15.8%, 134736: 26.7%, 140184: 31.5%, 150032: 26%}}
    lifetime: {histogram: {57.02m: 50%, 71.84m: 50%}}
  - name: "GreenNode[] and others from 256k, 32m to 256m"
    share: 0.01138%
    size: {histogram: {280336: 33.3%, 290856: 33.3%, 524320: 33.3%}}
    lifetime: {histogram: {228.1m: 100%}}
  - name: "GreenNode[] and others from 256k, kept"
    share: 0.4554%
    size: {histogram: {280336: 33.3%, 290856: 33.3%, 524320: 33.3%}}
    lifetime: {histogram: {forever: 100%}}
  - name: "ValueTuple`2[Int32,TextKeyedCache`1+SharedEntryValue[SyntaxT from 1024k, 32m to 256m"
    share: 0.0109%
    size: 1048608
    lifetime: {histogram: {228.1m: 100%}}
  - name: "ValueTuple`2[Int32,TextKeyedCache`1+SharedEntryValue[SyntaxT from 1024k, kept"
    share: 0.4359%
    size: 1048608
    lifetime: {histogram: {forever: 100%}}
  - {name: old objects that are written to, size: 32, lifetime: forever, references: 2, mutations-per-mib: 32}

phases:
  - {total: 512k, shares: {old objects that are written to: 100%}, loading: true}
  - total: 3143k
    shares:
      old objects that are written to: 0.01%
      "other types, under 4m": 20.07%
      "other types, 32m to 256m": 0.08256%
      "other types, kept": 3.302%
      "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 7k, 32m to 256m": 0.08136%
      "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 7k, kept": 3.255%
      "Char[] and others from 32k, 32m to 256m": 1.785%
      "Char[] and others from 32k, kept": 71.42%
  - total: 4033k
    shares:
      old objects that are written to: 0.01%
      "other types, under 4m": 2.575%
      "other types, 32m to 256m": 1.202%
      "other types, kept": 48.1%
      "Char[] and others from 32k, 32m to 256m": 0.2448%
      "Char[] and others from 32k, kept": 9.79%
      "GreenNode[] and others from 256k, 32m to 256m": 0.3097%
      "GreenNode[] and others from 256k, kept": 12.39%
      "ValueTuple`2[Int32,TextKeyedCache`1+SharedEntryValue[SyntaxT from 1024k, 32m to 256m": 0.6193%
      "ValueTuple`2[Int32,TextKeyedCache`1+SharedEntryValue[SyntaxT from 1024k, kept": 24.77%
  - total: 7200k
    shares:
      old objects that are written to: 0.01%
      "TypeWithAnnotations[], under 4m": 1.393%
      "TypeWithAnnotations[], 4m to 32m": 0.0411%
      "TypeWithAnnotations[], 32m to 256m": 1.451%
      "TypeWithAnnotations[], kept": 1.414%
      "other types, under 4m": 14.4%
      "other types, 4m to 32m": 1.636%
      "other types, 32m to 256m": 4.442%
      "other types, kept": 72.36%
      "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 7k, 32m to 256m": 0.03465%
      "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 7k, kept": 1.386%
      "Char[] and others from 32k, under 4m": 1.435%
  - total: 7212k
    shares:
      old objects that are written to: 0.01%
      "TypeWithAnnotations[], under 4m": 2.88%
      "TypeWithAnnotations[], 4m to 32m": 1.35%
      "TypeWithAnnotations[], 32m to 256m": 3.012%
      "other types, under 4m": 35.55%
      "other types, 4m to 32m": 29.05%
      "other types, 32m to 256m": 28.15%
  - total: 193204k
    shares:
      old objects that are written to: 0.01%
      "TypeWithAnnotations[], under 4m": 2.846%
      "TypeWithAnnotations[], 4m to 32m": 0.006041%
      "TypeWithAnnotations[], 32m to 256m": 0.02414%
      "TypeWithAnnotations[], kept": 0.2407%
      "UncommonData, under 4m": 5.103%
      "UncommonData, 4m to 32m": 0.05856%
      "UncommonData, kept": 0.04825%
      "SubstitutedMethodSymbol, under 4m": 4.689%
      "SubstitutedMethodSymbol, 4m to 32m": 0.03653%
      "SubstitutedMethodSymbol, kept": 0.04524%
      "other types, under 4m": 69.16%
      "other types, 4m to 32m": 1.012%
      "other types, 32m to 256m": 1.033%
      "other types, kept": 14.87%
      "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 7k, 32m to 256m": 0.1127%
      "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 7k, kept": 0.07026%
      "Char[] and others from 32k, 32m to 256m": 0.2201%
      "Char[] and others from 32k, kept": 0.06505%
      "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 83k, 32m to 256m": 0.208%
      "GreenNode[] and others from 256k, 32m to 256m": 0.003586%
      "GreenNode[] and others from 256k, kept": 0.1434%
  - total: 14397k
    shares:
      old objects that are written to: 0.01%
      "TypeWithAnnotations[], under 4m": 0.718%
      "UncommonData, under 4m": 0.718%
      "SubstitutedMethodSymbol, under 4m": 0.7142%
      "other types, under 4m": 57.21%
      "other types, 4m to 32m": 0.9804%
      "other types, 32m to 256m": 1.02%
      "other types, kept": 8.361%
      "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 7k, under 4m": 0.8117%
      "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 7k, 32m to 256m": 0.8655%
      "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 7k, kept": 1.313%
      "Char[] and others from 32k, under 4m": 0.1735%
      "Char[] and others from 32k, 32m to 256m": 3.317%
      "Char[] and others from 32k, kept": 18.67%
      "VolatileNode[IMethodSymbolInternal,IMethodBody][] and others from 83k, 32m to 256m": 3.227%
      "GreenNode[] and others from 256k, 32m to 256m": 0.04638%
      "GreenNode[] and others from 256k, kept": 1.855%
