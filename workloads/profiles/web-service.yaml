# A JSON API. It loads reference data, then serves requests, with sessions and a response cache.
classes:
  - name: temporaries            # strings, boxes, closures and iterators
    share: 78%
    size: {log-normal: {median: 56, sigma: 0.7, max: 4k}}
    lifetime: immediate
    references: 1
  - name: request-state          # lives across the awaits of one request
    share: 12%
    size: {histogram: {48: 40%, 72: 30%, 120: 20%, 320: 10%}}
    lifetime: {exponential: 512k}
    references: 3
    mutations-per-mib: 200
  - name: socket-buffers
    share: 5%
    size: {uniform: [4k, 16k]}
    lifetime: 1m
    pinned: 25%
    pinned-for: 512k
  - name: large-responses
    share: 3%
    size: {log-normal: {median: 96k, sigma: 0.6, max: 2m}}
    lifetime: {exponential: 2m}
  - name: sessions               # about 10 MiB alive: 2% of 512m
    share: 2%
    size: {uniform: [64, 512]}
    lifetime: {exponential: 512m}
    references: 4
    mutations-per-mib: 50
    reads-per-mib: 500
  - name: reference-data
    size: {uniform: [40, 200]}
    lifetime: forever
    references: 2
    reads-per-mib: 1000

phases:
  - {name: start-up, total: 64m, shares: {reference-data: 50%, temporaries: 50%}}
  - {name: serving, total: 3g}
