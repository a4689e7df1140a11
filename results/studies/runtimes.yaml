# The three models, at their runtimes' defaults, on every workload.
collectors: [boehm, sgen, dotnet]
workloads: [binary-trees, churn, queue, graph, survival, gcbench, lru-cache, large-buffers,
            fragmenter, pinned-io, old-array, finalizers, gcperfsim, producer-consumer, server,
            game-loop]
repeats: 3
