# `dotnet` beside .NET under server GC and with short memory, for compare.sh.
collectors:
  - {name: [dotnet, real-dotnet], nursery-size: auto, server: true, datas: [true, false]}
  - {name: [dotnet, real-dotnet], nursery-size: auto, server: true, conserve-memory: 8}
  - {name: [dotnet, real-dotnet], nursery-size: auto, server: true, heap-limit: [120m, 300m]}
  - {name: [dotnet, real-dotnet], nursery-size: auto, conserve-memory: 8}
workloads:
  - {name: binary-trees, depth: 17}
  - {name: churn, ops: 8M, slots: 50000}
  - {name: churn, ops: 5M, large-every: 200, slots: 20000}
  - {name: queue, ops: 5M, length: 20000, size: 128}
  - {name: queue, ops: 5M, length: 400000, size: 40}
  - {name: graph, ops: 1500000, vertices: 200000}
  - {name: pinned-io, ops: 40000}
  - {name: finalizers, ops: 1M}
  - pinned-heap.yaml
repeats: 1
