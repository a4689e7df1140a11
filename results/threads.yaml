# What a second collector thread gains, from a large heap to a list. For benchmarks/modes.sh.
collectors:
  - {name: [boehm, sgen, immix], gc-threads: [1, 2]}
  - {name: dotnet, nursery-size: 16m, gc-threads: [1, 2]}
workloads:
  - {name: graph, vertices: 2M, ops: 1M}
  - {name: graph, vertices: 200000, ops: 1M}
  - binary-trees
  - {name: churn, ops: 8M, slots: 50000}
  - {name: queue, ops: 8M}
counters: off
repeats: 21
