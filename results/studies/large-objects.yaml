# Mono's and .NET's thresholds, and others, on buffers from 1k to 512k.
collectors:
  - {name: sgen, nursery-size: 16m, los-threshold: [8000, 85000, 1m]}
  - {name: dotnet, nursery-size: 16m, los-threshold: [8000, 85000, 1m]}
  - {name: dotnet, label: dotnet-compacting, nursery-size: 16m, loh-compaction: always,
     los-threshold: [8000, 85000]}
workloads:
  - {name: large-buffers, ops: 10000}
repeats: 5
