# SGen as it is, and as it is often described; then each of the differences alone.
collectors:
  - sgen
  - {name: sgen, label: described, nursery-size: 2m, card-size: 128, nursery-trigger: 90%,
     major-trigger: occupancy}
  - {name: sgen, label: only-nursery, nursery-size: 2m, nursery-trigger: 90%}
  - {name: sgen, label: only-cards, card-size: 128}
  - {name: sgen, label: only-occupancy, major-trigger: occupancy}
workloads:
  - binary-trees
  - {name: churn, ops: 10M}
  - queue
  - {name: graph, ops: 2M, vertices: 500000}
repeats: 3
