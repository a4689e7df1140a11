# Each model beside its real runtime: stop-the-world, one collector thread, the same nursery and no
# huge pages. benchmarks/speed.sh runs this and prints the ratios.
collectors:
  - boehm
  - real-libgc
  - {name: sgen, nursery-size: 4m}
  - {name: real-mono, nursery-size: 4m}
  - {name: dotnet, nursery-size: 4m}
  # An event listener changes .NET's counts, and takes time.
  - {name: real-dotnet, nursery-size: 4m, events: false}
workloads: [binary-trees, churn, queue, graph]
counters: off
repeats: 5
