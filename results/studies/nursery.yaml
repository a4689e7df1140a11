# Nursery sizes from below the second-level cache to above the last.
collectors:
  - {name: sgen, nursery-size: [128k, 512k, 2m, 4m, 8m, 32m, 128m]}
workloads:
  - binary-trees
  - {name: churn, ops: 10M}
  - queue
repeats: 3
