lesson: 1
part: gpu
order: 60
minutes: 15

experiments:
  plain:
    params: {N: 32, K: 3}
    machine: h100
    program: |
      float I[N+K-1][N+K-1], W[K][K];
      float O[N][N];
      for (int y = 0; y < N; y++)
        for (int x = 0; x < N; x++)
          for (int r = 0; r < K; r++)
            for (int s = 0; s < K; s++)
              O[y][x] +=
                W[r][s] * I[y+r][x+s];
    schedule: |
      tile y x by 8 32
      bind yo block.y
      bind xo block.x
      bind yi thread.y
      bind xi thread.x
  kept: {from: plain, add: stage O at xi in register}
  constant: {from: kept, add: place W in constant}
  texture: {from: constant, add: place I in texture}
  wide: {from: plain, params: {K: 5}}
  solved:
    from: wide
    add: |
      stage O at xi in register
      stage I at xo in shared
      place W in constant

values:
  warps: plain.kernel1.blocks * plain.kernel1.warps
  least_o: 2 * warps
  most_sectors: 300

steps:
  registers:
    at: 0
    show: [program]
    predict:
      answer: kept.global.O.requests / warps
      mistakes:
        none: 0
        store: 1
        each: plain.K^2
    then: {experiment: kept, at: 3, show: [source]}
    claims: plain.global.O.requests == 2 * plain.K^2 * warps

  scratchpad:
    at: 2
    show: [program]
    predict: {choices: [faster, control, larger], answer: control}
    then: {page: probes, topic: spaces, show: []}

  spaces:
    page: probes
    topic: spaces

  constant:
    at: 3
    show: [program]
    predict: {choices: [image, weights, output], answer: weights}
    then: {experiment: constant, at: 1, show: [program, schedule], point: sentence}
    claims:
      - kept.global.W.sectors == kept.global.W.requests
      - constant.global.sectors == kept.global.sectors - kept.global.W.sectors
      - constant.constant.W.addresses == constant.constant.W.requests

  texture:
    experiment: texture
    page: probes
    topic: spaces

  challenge:
    experiment: wide
    at: 0
    show: [schedule]
    charts: [gpu-traffic]
    point: schedule
    challenge:
      goals:
        sums: now.global.O.requests <= least_o
        image: now.global.I.sectors <= most_sectors
        weights: now.constant.W.requests >= 1 && now.constant.W.addresses == now.constant.W.requests
      may_change: [schedule]
      solution: solved
