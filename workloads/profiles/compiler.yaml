# A batch compiler. Syntax trees and symbols pile up; each method's lowered code is soon dropped.
classes:
  - name: temporaries
    size: {log-normal: {median: 48, sigma: 0.6, max: 2k}}
    lifetime: immediate
    references: 1
  - name: source-text
    size: {log-normal: {median: 24k, sigma: 1.1, max: 1m}}
    lifetime: {exponential: 8m}
  - name: syntax
    size: {histogram: {40: 45%, 56: 30%, 72: 20%, 136: 5%}}
    lifetime: forever
    references: 3
    reads-per-mib: 2000
  - name: symbols
    size: {uniform: [64, 192]}
    lifetime: forever
    references: 5
    mutations-per-mib: 200
    reads-per-mib: 1000
  - name: lowered-code
    size: {uniform: [40, 96]}
    lifetime: {exponential: 2m}
    references: 3
    mutations-per-mib: 1000
  - name: output
    size: {uniform: [16k, 256k]}
    lifetime: forever

phases:
  - {name: parse, total: 256m, shares: {source-text: 10%, syntax: 25%, temporaries: 65%}}
  - {name: bind, total: 512m, shares: {symbols: 6%, lowered-code: 14%, temporaries: 80%}}
  - {name: emit, total: 1g, shares: {lowered-code: 30%, output: 1%, temporaries: 69%}}
