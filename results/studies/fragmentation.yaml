# Free lists against compaction, with the heap left to grow; and the cost of pins.
collectors:
  - {name: marksweep, fit: [first, best, next]}
  - markcompact
  - sgen
  - {name: dotnet, nursery-size: 4m}
workloads:
  - {name: fragmenter, rounds: 24}
  - {name: pinned-io, ops: 60000, in-flight: [1, 256, 2048]}
repeats: 3
