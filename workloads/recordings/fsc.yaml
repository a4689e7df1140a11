# The F# compiler of the .NET SDK compiles 150 generated records and functions.
# benchmarks/recordings.sh makes its input, and runs:
#   gclab record -c real-dotnet -o fsc.yaml -- dotnet SDK/FSharp/fsc.dll --nologo -a --noframework
#   --targetprofile:netcore records.fs -r:SDK/FSharp/FSharp.Core.dll -r:REFERENCES/System.Runtime.dll
#   -r:REFERENCES/System.Runtime.Numerics.dll -r:REFERENCES/System.Collections.dll
#   -r:REFERENCES/System.Net.Requests.dll -r:REFERENCES/System.Net.WebClient.dll -r:REFERENCES/netstandard.dll
# Written by `gclab record`. Lifetimes are in bytes allocated.
recording:
  runtime: real-dotnet
  version: ".NET 10.0.12"
  program: "dotnet fsc.dll args=hidden-930435"
  machine: "AMD EPYC"
  threads: 6
  settings: {los-threshold: 85000, concurrent: true, server: true, datas: true}
  recorded-with: {nursery-size: 4m}
  stolen: 21%
  measured: {collections: 127, oldest-collections: 6, promoted: 103838k, peak-objects: 105817k, pause-total: 827980us}
  replayed: {collections: 127, oldest-collections: 7, promoted: 106137k, peak-objects: 96508k, pause-total: 821884us}
  reproduces: true
  digest: "ace8eb973f7c75a3"
  costs:
    warm-up: 0k
    mutator-per-mib: 4450.2us
    new-memory-per-mib: 476.9us
    allocated-per-background-mib: 531k
    processors: 2
    gc-threads: 2
    peak-rss: 261704k
    peak-heap: 111644k
    replay-error: 5%
    misses-per-mib: {1m: 0.0us, 4m: 60.0us, 16m: 230.0us, 64m: 699.0us}
    gen0: {fixed: 1959.9us, per-mib: 6775.9us, spread: 50%} # from 106 collections
    gen1: {fixed: 1959.9us, per-mib: 2698.6us, spread: 47%} # from 15 collections
    gen2: {fixed: 0.0us, per-mib: 0.0us, spread: 30%} # from 1 collections
    background: {fixed: 1959.9us, per-mib: 302.1us, spread: 54%} # from 5 collections

classes:
  - name: "Val, under 4m"
    share: 3.348%
    size: {histogram: {56: 81%, 72: 19%}}
    lifetime: {histogram: {immediate: 66.38%, 56.83k: 5.52%, 71.84k: 5.46%, 90.51k: 5.46%, 114k: 5.46%, 143.7k: 1.08%, 287.4k: 8.73%, 2.08m: 1.92%}}
    references: 1
  - name: "Val, 4m to 32m"
    share: 0.02243%
    size: {histogram: {56: 12.5%, 72: 87.5%}}
    lifetime: {histogram: {14.25m: 100%}}
    references: 1
    together: 4k
  - name: "Val, over 256m"
    share: 0.04142%
    size: {histogram: {56: 66.3%, 72: 33.7%}}
    lifetime: {histogram: {456.1m: 25%, 574.7m: 25%, 724.1m: 25%, 912.3m: 25%}}
    references: 1
    together: 4k
  - name: "Val, kept"
    share: 0.4764%
    size: {histogram: {56: 66.3%, 72: 33.7%}}
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
  - name: "TType_app, under 4m"
    share: 2.343%
    size: 48
    lifetime: {histogram: {immediate: 97.74%, 1.25m: 2.26%}}
    references: 1
  - name: "TType_app, 4m to 32m"
    share: 0.01408%
    size: 48
    lifetime: {histogram: {14.25m: 100%}}
    references: 1
    together: 4k
  - name: "TType_app, over 256m"
    share: 0.04343%
    size: 48
    lifetime: {histogram: {456.1m: 25%, 574.7m: 25%, 724.1m: 25%, 912.3m: 25%}}
    references: 1
    together: 4k
  - name: "TType_app, kept"
    share: 0.4994%
    size: 48
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
  - name: "FSharpList`1[TypedTree+TType], under 4m"
    share: 2.797%
    size: 32
    lifetime: {histogram: {immediate: 99.91%, 40.58k: 0.0944%}}
    references: 1
  - name: "FSharpList`1[TypedTree+TType], 32m to 256m"
    share: 0.03536%
    size: 32
    lifetime: {histogram: {71.84m: 100%}}
    references: 1
    together: 4k
  - name: "FSharpList`1[TypedTree+TType], over 256m"
    share: 0.01979%
    size: 32
    lifetime: {histogram: {456.1m: 25%, 574.7m: 25%, 724.1m: 25%, 912.3m: 25%}}
    references: 1
    together: 4k
  - name: "FSharpList`1[TypedTree+TType], kept"
    share: 0.2276%
    size: 32
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
  - name: "Op, under 4m"
    share: 2.176%
    size: 64
    lifetime: {histogram: {immediate: 9.405%, 57.02k: 12.2%, 71.84k: 12.2%, 90.51k: 12.2%, 114k: 12.2%, 143.7k: 27.4%, 181k: 7.13%, 228.1k: 7.13%, 287.4k: 0.017%}}
    references: 1
  - name: "Op, over 256m"
    share: 0.03045%
    size: 64
    lifetime: {histogram: {456.1m: 25%, 574.7m: 25%, 724.1m: 25%, 912.3m: 25%}}
    references: 1
    together: 4k
  - name: "Op, kept"
    share: 0.3501%
    size: 64
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
  - name: "FSharpList`1[TypedTree+Expr], under 4m"
    share: 2.164%
    size: 32
    lifetime: {histogram: {immediate: 75.53%, 56.8k: 5.42%, 71.84k: 5.35%, 90.51k: 5.35%, 114k: 5.35%, 143.7k: 2.5%, 204.5k: 0.505%}}
    references: 1
  - name: "FSharpList`1[TypedTree+Expr], 4m to 32m"
    share: 0.01179%
    size: 32
    lifetime: {histogram: {11.31m: 100%}}
    references: 1
    together: 4k
  - name: "FSharpList`1[TypedTree+Expr], over 256m"
    share: 0.0296%
    size: 32
    lifetime: {histogram: {455.1m: 25.2%, 574.7m: 24.9%, 724.1m: 24.9%, 912.3m: 24.9%}}
    references: 1
    together: 4k
  - name: "FSharpList`1[TypedTree+Expr], kept"
    share: 0.3395%
    size: 32
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
  - name: "other types, under 4m"
    share: 74.55%
    size: {histogram: {24: 23.7%, 32: 33.3%, 40: 17.8%, 48: 9.09%, 56: 9.23%, 64: 3.01%, 88: 3.01%, 104: 0.458%, 168: 0.397%, 368: 0.0377%, 760: 0.0161%, 1648: 0.0152%, 2504: 0.000876%, 4896: 0.000559%}}
    lifetime: {histogram: {immediate: 91.43%, 56.54k: 3.33%, 179.4k: 2.49%, 228.1k: 2.43%, 2.64m: 0.324%}}
    references: 1
  - name: "other types, 4m to 32m"
    share: 1.954%
    size: {histogram: {24: 5.42%, 32: 40.1%, 40: 19.8%, 48: 12.2%, 56: 12.2%, 64: 5.87%, 96: 2.32%, 120: 0.0669%, 128: 1.41%, 152: 0.374%, 328: 0.093%, 680: 0.00763%, 1648: 0.00547%, 2304: 0.00477%, 4632: 0.00575%}}
    lifetime: {histogram: {5.66m: 26.8%, 11.31m: 19%, 14.25m: 16.5%, 28.51m: 37.7%}}
    references: 1
    together: 4k
  - name: "other types, 32m to 256m"
    share: 0.06791%
    size: {histogram: {24: 3.46%, 32: 42.7%, 40: 19.3%, 48: 5.96%, 56: 19.9%, 64: 3.64%, 88: 2.3%, 112: 0.818%, 136: 1.73%, 208: 0.0362%, 328: 0.109%, 624: 0.0321%, 1480: 0.00624%, 2240: 0.02%, 4880: 0.00641%}}
    lifetime: {histogram: {35.92m: 84.2%, 71.84m: 15.8%}}
    references: 1
    together: 4k
  - name: "other types, over 256m"
    share: 0.9457%
    size: {histogram: {24: 16.1%, 32: 34.3%, 40: 20.3%, 48: 9.31%, 56: 7.38%, 64: 6.1%, 80: 4.56%, 112: 1.13%, 152: 0.589%, 320: 0.174%, 624: 0.0616%, 1200: 0.0139%, 2184: 0.0344%, 7088: 0.00101%}}
    lifetime: {histogram: {287.4m: 50.9%, 456.1m: 12.3%, 574.7m: 12.3%, 724.1m: 12.3%, 912.3m: 12.3%}}
    references: 1
    together: 4k
  - name: "other types, kept"
    share: 5.34%
    size: {histogram: {24: 18.6%, 32: 35.4%, 40: 21%, 48: 8.03%, 56: 6.08%, 64: 3.44%, 80: 5.36%, 104: 0.744%, 152: 0.945%, 320: 0.273%, 624: 0.0605%, 1200: 0.0137%, 2176: 0.0359%, 7088: 0.000995%}}
    lifetime: {histogram: {forever: 100%}}
    references: 1
    together: 4k
  - name: "Int32[] and others from 7k, under 4m"
    share: 0.2378%
    size: {histogram: {8024: 9.09%, 8696: 21.3%, 10648: 6.89%, 12024: 18.7%, 12528: 11%, 26232: 26.4%, 30920: 2.31%, 31240: 4.2%}}
    lifetime: {histogram: {immediate: 49.85%, 1.77m: 40.7%, 3.56m: 9.48%}}
  - name: "Int32[] and others from 7k, 4m to 32m"
    share: 0.06496%
    size: {histogram: {8216: 29.4%, 8496: 9.62%, 8848: 23%, 9360: 13.9%, 19472: 4.11%, 21624: 6.48%, 25968: 10.2%, 31240: 3.28%}}
    lifetime: {histogram: {22.63m: 100%}}
  - name: "Int32[] and others from 7k, 32m to 256m"
    share: 0.03846%
    size: {histogram: {8416: 20.3%, 9360: 20.7%, 19472: 6.12%, 21624: 9.64%, 26288: 38.4%, 31240: 4.88%}}
    lifetime: {histogram: {35.92m: 100%}}
  - name: "Int32[] and others from 7k, kept"
    share: 0.05755%
    size: {histogram: {8416: 16.1%, 8848: 30%, 17920: 14.5%, 18688: 14.9%, 19072: 13.9%, 19472: 4.83%, 28568: 5.77%}}
    lifetime: {histogram: {forever: 100%}}
  - name: "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, under 4m"
    share: 0.08574%
    size: {histogram: {41272: 19.3%, 56016: 50%, 65560: 15.9%, 80496: 14.8%}}
    lifetime: {histogram: {3.56m: 100%}}
  - name: "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, 32m to 256m"
    share: 0.08166%
    size: {histogram: {35320: 7.13%, 38656: 20.4%, 40440: 18.5%, 56016: 48%, 70120: 5.96%}}
    lifetime: {histogram: {57.02m: 100%}}
  - name: "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, over 256m"
    share: 0.009735%
    size: {histogram: {35320: 8.32%, 41280: 15%, 56016: 42.7%, 65560: 19.3%, 70120: 6.96%, 80848: 7.66%}}
    lifetime: {histogram: {456.1m: 25%, 574.7m: 25%, 724.1m: 25%, 912.3m: 25%}}
  - name: "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, kept"
    share: 0.1119%
    size: {histogram: {35320: 8.32%, 41280: 15%, 56016: 42.7%, 65560: 19.3%, 70120: 6.96%, 80848: 7.66%}}
    lifetime: {histogram: {forever: 100%}}
  - name: "Byte[] and others from 83k, under 4m"
    share: 0.1156%
    size: {histogram: {85408: 16.9%, 115888: 7.89%, 116688: 8.47%, 116720: 12.6%, 129656: 4.19%, 131104: 24.6%, 151432: 4.19%, 169944: 8.47%, 242504: 12.7%}}
    lifetime: {histogram: {immediate: 99.02%, 835.7k: 0.983%}}
  - name: "Byte[] and others from 83k, 32m to 256m"
    share: 0.04761%
    size: {histogram: {85408: 17.9%, 115888: 8.35%, 116688: 8.96%, 116720: 13.3%, 129656: 4.44%, 131104: 13.4%, 151432: 4.44%, 169944: 8.96%, 242504: 20.2%}}
    lifetime: {histogram: {57.02m: 100%}}
  - name: "Byte[] and others from 83k, over 256m"
    share: 0.01331%
    size: {histogram: {115888: 8.85%, 116720: 14.1%, 129656: 4.71%, 131104: 37%, 151432: 4.71%, 182840: 9.33%, 209856: 9.33%, 242504: 12%}}
    lifetime: {histogram: {456.1m: 25%, 574.7m: 25%, 724.1m: 25%, 912.3m: 25%}}
  - name: "Byte[] and others from 83k, kept"
    share: 0.1531%
    size: {histogram: {115888: 8.85%, 116720: 14.1%, 129656: 4.71%, 131104: 37%, 151432: 4.71%, 182840: 9.33%, 209856: 9.33%, 242504: 12%}}
    lifetime: {histogram: {forever: 100%}}
  - name: "Byte[] from 256k, under 4m"
    share: 0.1779%
    size: {histogram: {262176: 29.8%, 524320: 40.8%, 773432: 14.5%, 820800: 14.9%}}
    lifetime: {histogram: {3.56m: 100%}}
  - name: "Byte[] from 256k, 4m to 32m"
    share: 0.1778%
    size: {histogram: {262176: 29.9%, 524320: 39.7%, 773432: 15.4%, 820800: 15%}}
    lifetime: {histogram: {4.49m: 100%}}
  - name: "Byte[] from 256k, over 256m"
    share: 0.01242%
    size: {histogram: {262176: 60.6%, 524320: 9.23%, 862536: 30.1%}}
    lifetime: {histogram: {456.1m: 24.8%, 574.7m: 25.1%, 724.1m: 25.1%, 912.3m: 25.1%}}
  - name: "Byte[] from 256k, kept"
    share: 0.1433%
    size: {histogram: {262176: 60.5%, 524320: 9.21%, 862536: 30.3%}}
    lifetime: {histogram: {forever: 100%}}
  - name: "Byte[] from 1024k, under 4m"
    share: 0.2112%
    size: 1048608
    lifetime: {histogram: {immediate: 99.02%, 832k: 0.981%}}
  - name: "Byte[] from 4096k, over 256m"
    share: 0.03433%
    size: 4261744
    lifetime: {histogram: {456.1m: 25%, 574.7m: 25%, 724.1m: 25%, 912.3m: 25%}}
  - name: "Byte[] from 4096k, kept"
    share: 0.3948%
    size: 4261744
    lifetime: {histogram: {forever: 100%}}
  - {name: old objects that are written to, size: 32, lifetime: forever, references: 2, mutations-per-mib: 32}

phases:
  - {total: 512k, shares: {old objects that are written to: 100%}, loading: true}
  - total: 2950k
    shares:
      old objects that are written to: 0.01%
      "other types, under 4m": 14.01%
      "other types, 4m to 32m": 13.69%
      "other types, 32m to 256m": 0.8117%
      "other types, over 256m": 3.134%
      "other types, kept": 36.3%
      "Int32[] and others from 7k, 4m to 32m": 3.499%
      "Byte[] from 256k, over 256m": 2.272%
      "Byte[] from 256k, kept": 26.28%
  - total: 4466k
    shares:
      old objects that are written to: 0.01%
      "Int32[] and others from 7k, kept": 2.223%
      "Byte[] and others from 83k, over 256m": 0.3671%
      "Byte[] and others from 83k, kept": 4.221%
      "Byte[] from 4096k, over 256m": 7.455%
      "Byte[] from 4096k, kept": 85.73%
  - total: 7256k
    shares:
      old objects that are written to: 0.01%
      "other types, under 4m": 31.33%
      "other types, 4m to 32m": 10.22%
      "other types, over 256m": 1.747%
      "other types, kept": 20.09%
      "Int32[] and others from 7k, under 4m": 1.402%
      "Int32[] and others from 7k, kept": 1.396%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, over 256m": 0.1417%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, kept": 1.629%
      "Byte[] and others from 83k, under 4m": 1.764%
      "Byte[] and others from 83k, over 256m": 0.4464%
      "Byte[] and others from 83k, kept": 5.134%
      "Byte[] from 256k, under 4m": 5.436%
      "Byte[] from 256k, 4m to 32m": 5.149%
      "Byte[] from 1024k, under 4m": 14.11%
  - total: 15745k
    shares:
      old objects that are written to: 0.01%
      "Val, under 4m": 0.6584%
      "Val, over 256m": 0.109%
      "Val, kept": 1.254%
      "TType_app, over 256m": 0.5875%
      "TType_app, kept": 6.757%
      "FSharpList`1[TypedTree+TType], over 256m": 0.1069%
      "FSharpList`1[TypedTree+TType], kept": 1.23%
      "other types, under 4m": 35.09%
      "other types, 4m to 32m": 0.4678%
      "other types, over 256m": 3.858%
      "other types, kept": 44.36%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, under 4m": 0.7232%
      "Byte[] from 256k, under 4m": 2.337%
      "Byte[] from 256k, 4m to 32m": 2.46%
  - total: 30319k
    shares:
      old objects that are written to: 0.01%
      "Val, over 256m": 0.02783%
      "Val, kept": 0.3201%
      "TType_app, under 4m": 2.741%
      "FSharpList`1[TypedTree+TType], under 4m": 4.469%
      "FSharpList`1[TypedTree+TType], over 256m": 0.02783%
      "FSharpList`1[TypedTree+TType], kept": 0.3201%
      "other types, under 4m": 66.95%
      "other types, 4m to 32m": 1.048%
      "other types, 32m to 256m": 0.09217%
      "other types, over 256m": 6.592%
      "other types, kept": 15.97%
      "Int32[] and others from 7k, under 4m": 0.3484%
      "Int32[] and others from 7k, kept": 0.6834%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, over 256m": 0.0336%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, kept": 0.3864%
  - total: 121161k
    shares:
      old objects that are written to: 0.01%
      "Val, over 256m": 0.06965%
      "Val, kept": 0.801%
      "TType_app, under 4m": 10.54%
      "TType_app, over 256m": 0.01393%
      "TType_app, kept": 0.1602%
      "FSharpList`1[TypedTree+TType], under 4m": 6.608%
      "FSharpList`1[TypedTree+TType], over 256m": 0.01393%
      "FSharpList`1[TypedTree+TType], kept": 0.1602%
      "Op, over 256m": 0.03483%
      "Op, kept": 0.4005%
      "FSharpList`1[TypedTree+Expr], under 4m": 0.08557%
      "FSharpList`1[TypedTree+Expr], over 256m": 0.0419%
      "FSharpList`1[TypedTree+Expr], kept": 0.4805%
      "other types, under 4m": 75.4%
      "other types, 4m to 32m": 1.074%
      "other types, 32m to 256m": 0.02275%
      "other types, over 256m": 0.4%
      "other types, kept": 3.599%
      "Int32[] and others from 7k, under 4m": 0.08775%
  - total: 60537k
    shares:
      old objects that are written to: 0.01%
      "TType_app, under 4m": 2.569%
      "TType_app, over 256m": 0.01394%
      "TType_app, kept": 0.1603%
      "FSharpList`1[TypedTree+TType], under 4m": 6.696%
      "other types, under 4m": 87.96%
      "other types, 4m to 32m": 0.9795%
      "other types, 32m to 256m": 0.008868%
      "other types, over 256m": 0.2108%
      "other types, kept": 1.189%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, over 256m": 0.01701%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, kept": 0.1956%
  - total: 30283k
    shares:
      old objects that are written to: 0.01%
      "Val, under 4m": 1.373%
      "TType_app, under 4m": 3.089%
      "TType_app, over 256m": 0.02787%
      "TType_app, kept": 0.3205%
      "FSharpList`1[TypedTree+TType], under 4m": 5.148%
      "FSharpList`1[TypedTree+TType], over 256m": 0.05574%
      "FSharpList`1[TypedTree+TType], kept": 0.641%
      "other types, under 4m": 80.49%
      "other types, 4m to 32m": 1.023%
      "other types, 32m to 256m": 0.1551%
      "other types, over 256m": 1.156%
      "other types, kept": 6.522%
  - total: 60548k
    shares:
      old objects that are written to: 0.01%
      "TType_app, under 4m": 1.201%
      "FSharpList`1[TypedTree+TType], under 4m": 4.121%
      "other types, under 4m": 93.16%
      "other types, 4m to 32m": 0.1866%
      "other types, over 256m": 0.05247%
      "other types, kept": 0.296%
      "Int32[] and others from 7k, 32m to 256m": 0.2041%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, 32m to 256m": 0.2001%
      "Byte[] and others from 83k, under 4m": 0.4102%
      "Byte[] and others from 83k, 32m to 256m": 0.1689%
  - total: 30465k
    shares:
      old objects that are written to: 0.01%
      "Val, under 4m": 1.491%
      "Val, 4m to 32m": 0.5765%
      "Val, over 256m": 0.0831%
      "Val, kept": 0.9557%
      "TType_app, under 4m": 1.292%
      "TType_app, 4m to 32m": 0.4268%
      "TType_app, over 256m": 0.3047%
      "TType_app, kept": 3.504%
      "FSharpList`1[TypedTree+TType], under 4m": 1.365%
      "FSharpList`1[TypedTree+TType], 32m to 256m": 0.4331%
      "FSharpList`1[TypedTree+TType], over 256m": 0.2424%
      "FSharpList`1[TypedTree+TType], kept": 2.787%
      "Op, over 256m": 0.0554%
      "Op, kept": 0.6371%
      "FSharpList`1[TypedTree+Expr], over 256m": 0.02778%
      "FSharpList`1[TypedTree+Expr], kept": 0.3185%
      "other types, under 4m": 51.54%
      "other types, 4m to 32m": 2.832%
      "other types, 32m to 256m": 0.02287%
      "other types, over 256m": 2.344%
      "other types, kept": 13.22%
      "Int32[] and others from 7k, under 4m": 1.775%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, under 4m": 0.487%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, 32m to 256m": 0.4186%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, over 256m": 0.03567%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, kept": 0.4102%
      "Byte[] and others from 83k, under 4m": 1.071%
      "Byte[] and others from 83k, 32m to 256m": 0.441%
      "Byte[] and others from 83k, over 256m": 0.05699%
      "Byte[] and others from 83k, kept": 0.6554%
      "Byte[] from 256k, under 4m": 2.576%
      "Byte[] from 256k, 4m to 32m": 2.576%
      "Byte[] from 256k, over 256m": 0.1345%
      "Byte[] from 256k, kept": 1.546%
      "Byte[] from 1024k, under 4m": 3.361%
  - total: 30350k
    shares:
      old objects that are written to: 0.01%
      "Val, under 4m": 6.497%
      "Val, over 256m": 0.2496%
      "Val, kept": 2.87%
      "TType_app, under 4m": 1.706%
      "TType_app, over 256m": 0.3607%
      "TType_app, kept": 4.148%
      "FSharpList`1[TypedTree+TType], under 4m": 2.73%
      "FSharpList`1[TypedTree+TType], 32m to 256m": 0.08695%
      "FSharpList`1[TypedTree+TType], over 256m": 0.04866%
      "FSharpList`1[TypedTree+TType], kept": 0.5596%
      "Op, under 4m": 5.478%
      "Op, over 256m": 0.08329%
      "Op, kept": 0.9578%
      "FSharpList`1[TypedTree+Expr], under 4m": 3.762%
      "FSharpList`1[TypedTree+Expr], over 256m": 0.1391%
      "FSharpList`1[TypedTree+Expr], kept": 1.595%
      "other types, under 4m": 53.26%
      "other types, 4m to 32m": 0.4517%
      "other types, 32m to 256m": 0.05029%
      "other types, over 256m": 2.137%
      "other types, kept": 12.05%
      "Byte[] and others from 83k, 32m to 256m": 0.1736%
      "Byte[] and others from 83k, over 256m": 0.04853%
      "Byte[] and others from 83k, kept": 0.5581%
  - total: 272455k
    shares:
      old objects that are written to: 0.01%
      "Val, under 4m": 10.49%
      "Val, over 256m": 0.006195%
      "Val, kept": 0.07124%
      "TType_app, under 4m": 0.07629%
      "TType_app, over 256m": 0.003097%
      "TType_app, kept": 0.03562%
      "FSharpList`1[TypedTree+TType], under 4m": 0.608%
      "Op, under 4m": 7.097%
      "Op, over 256m": 0.006195%
      "Op, kept": 0.07124%
      "FSharpList`1[TypedTree+Expr], under 4m": 7.207%
      "FSharpList`1[TypedTree+Expr], 4m to 32m": 0.03956%
      "FSharpList`1[TypedTree+Expr], over 256m": 0.01553%
      "FSharpList`1[TypedTree+Expr], kept": 0.1781%
      "other types, under 4m": 71.51%
      "other types, 4m to 32m": 1.075%
      "other types, 32m to 256m": 0.0155%
      "other types, over 256m": 0.187%
      "other types, kept": 1.055%
      "Int32[] and others from 7k, under 4m": 0.1166%
      "Int32[] and others from 7k, 4m to 32m": 0.03872%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, 32m to 256m": 0.03774%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, over 256m": 0.004525%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, kept": 0.05204%
  - total: 30292k
    shares:
      old objects that are written to: 0.01%
      "other types, under 4m": 92.15%
      "other types, 4m to 32m": 6.272%
      "other types, 32m to 256m": 0.2247%
      "other types, over 256m": 0.0847%
      "other types, kept": 0.4778%
      "Int32[] and others from 7k, 4m to 32m": 0.234%
      "Int32[] and others from 7k, 32m to 256m": 0.1386%
      "Byte[] and others from 83k, under 4m": 0.1466%
      "Byte[] and others from 83k, 32m to 256m": 0.06035%
      "Byte[] and others from 83k, over 256m": 0.01687%
      "Byte[] and others from 83k, kept": 0.194%
  - total: 30287k
    shares:
      old objects that are written to: 0.01%
      "other types, under 4m": 87.78%
      "other types, 4m to 32m": 5.113%
      "other types, 32m to 256m": 0.1728%
      "other types, over 256m": 1.044%
      "other types, kept": 5.891%
  - total: 60755k
    shares:
      old objects that are written to: 0.01%
      "Val, under 4m": 1.373%
      "Val, 4m to 32m": 0.06891%
      "Val, over 256m": 0.272%
      "Val, kept": 3.128%
      "TType_app, under 4m": 0.8553%
      "TType_app, 4m to 32m": 0.01071%
      "TType_app, over 256m": 0.1241%
      "TType_app, kept": 1.428%
      "FSharpList`1[TypedTree+TType], under 4m": 2.052%
      "FSharpList`1[TypedTree+TType], 32m to 256m": 0.1302%
      "FSharpList`1[TypedTree+TType], over 256m": 0.07286%
      "FSharpList`1[TypedTree+TType], kept": 0.8379%
      "Op, over 256m": 0.2499%
      "Op, kept": 2.874%
      "FSharpList`1[TypedTree+Expr], 4m to 32m": 0.01075%
      "FSharpList`1[TypedTree+Expr], over 256m": 0.1384%
      "FSharpList`1[TypedTree+Expr], kept": 1.587%
      "other types, under 4m": 67.81%
      "other types, 4m to 32m": 2.077%
      "other types, 32m to 256m": 0.1504%
      "other types, over 256m": 2.162%
      "other types, kept": 12.2%
      "Byte[] and others from 83k, under 4m": 0.1367%
      "Byte[] and others from 83k, 32m to 256m": 0.05629%
      "Byte[] and others from 83k, over 256m": 0.01574%
      "Byte[] and others from 83k, kept": 0.181%
  - total: 30241k
    shares:
      old objects that are written to: 0.01%
      "TType_app, under 4m": 0.3428%
      "FSharpList`1[TypedTree+TType], under 4m": 3.089%
      "Op, over 256m": 0.08372%
      "Op, kept": 0.9628%
      "FSharpList`1[TypedTree+Expr], over 256m": 0.1399%
      "FSharpList`1[TypedTree+Expr], kept": 1.604%
      "other types, under 4m": 88.71%
      "other types, 4m to 32m": 0.5178%
      "other types, 32m to 256m": 0.0159%
      "other types, over 256m": 0.6823%
      "other types, kept": 3.849%
  - total: 30382k
    shares:
      old objects that are written to: 0.01%
      "Val, under 4m": 0.342%
      "Val, over 256m": 0.02808%
      "Val, kept": 0.3229%
      "TType_app, under 4m": 2.052%
      "TType_app, over 256m": 0.02877%
      "TType_app, kept": 0.3309%
      "FSharpList`1[TypedTree+TType], under 4m": 3.086%
      "Op, under 4m": 0.342%
      "Op, over 256m": 0.05556%
      "Op, kept": 0.6389%
      "FSharpList`1[TypedTree+Expr], under 4m": 0.3542%
      "FSharpList`1[TypedTree+Expr], over 256m": 0.05571%
      "FSharpList`1[TypedTree+Expr], kept": 0.6387%
      "other types, under 4m": 79.41%
      "other types, 4m to 32m": 1.961%
      "other types, 32m to 256m": 0.06305%
      "other types, over 256m": 0.5771%
      "other types, kept": 3.256%
      "Int32[] and others from 7k, under 4m": 1.922%
      "Int32[] and others from 7k, 4m to 32m": 0.5953%
      "Int32[] and others from 7k, 32m to 256m": 0.3525%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, under 4m": 1.397%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, 32m to 256m": 0.913%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, over 256m": 0.06878%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, kept": 0.791%
      "Byte[] and others from 83k, under 4m": 0.1478%
      "Byte[] and others from 83k, 32m to 256m": 0.06085%
      "Byte[] and others from 83k, over 256m": 0.01701%
      "Byte[] and others from 83k, kept": 0.1957%
  - total: 60579k
    shares:
      old objects that are written to: 0.01%
      "TType_app, under 4m": 4.451%
      "FSharpList`1[TypedTree+TType], under 4m": 4.462%
      "FSharpList`1[TypedTree+TType], 32m to 256m": 0.1741%
      "other types, under 4m": 76.18%
      "other types, 4m to 32m": 7.664%
      "other types, 32m to 256m": 0.2872%
      "other types, over 256m": 0.995%
      "other types, kept": 5.613%
      "Int32[] and others from 7k, under 4m": 0.1777%
  - total: 60685k
    shares:
      old objects that are written to: 0.01%
      "TType_app, under 4m": 1.37%
      "FSharpList`1[TypedTree+TType], under 4m": 1.54%
      "other types, under 4m": 81.72%
      "other types, 4m to 32m": 1.755%
      "other types, 32m to 256m": 0.08657%
      "other types, over 256m": 1.385%
      "other types, kept": 7.812%
      "Int32[] and others from 7k, under 4m": 0.7302%
      "Int32[] and others from 7k, 4m to 32m": 0.2792%
      "Int32[] and others from 7k, 32m to 256m": 0.1653%
      "Int32[] and others from 7k, kept": 0.2477%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, under 4m": 0.2385%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, 32m to 256m": 0.2686%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, over 256m": 0.03221%
      "Entry[Int64,Tuple`2[TypedTree+ValRef,Optimizer+ValInfo]][] and others from 32k, kept": 0.3704%
      "Byte[] and others from 83k, under 4m": 0.4061%
      "Byte[] and others from 83k, 32m to 256m": 0.1672%
      "Byte[] and others from 83k, over 256m": 0.04675%
      "Byte[] and others from 83k, kept": 0.5376%
      "Byte[] from 256k, under 4m": 0.2934%
      "Byte[] from 256k, 4m to 32m": 0.2934%
      "Byte[] from 256k, over 256m": 0.02056%
      "Byte[] from 256k, kept": 0.2364%
