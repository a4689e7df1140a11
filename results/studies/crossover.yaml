# The textbook algorithms at equal memory, as more and more of the heap is alive.
collectors: [marksweep, markcompact, semispace]
workloads:
  - {name: survival, total: 768m, lifetime: 64m, survival: [1%, 5%, 10%, 20%, 30%, 35%, 40%, 44%, 60%, 80%]}
heap-limit: 64m
repeats: 3
