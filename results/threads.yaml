# What a second collector thread gains.
collectors:
  - {name: [boehm, sgen, real-libgc], gc-threads: [1, 2]}
  - {name: dotnet, nursery-size: 16m, gc-threads: [1, 2]}
  - {name: dotnet, label: dotnet-server, nursery-size: 16m, server: true}
  - {name: real-dotnet, nursery-size: 16m, server: [false, true]}
workloads:
  - {name: graph, vertices: 4M}
counters: off
repeats: 7
