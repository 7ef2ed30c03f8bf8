lesson: 1
part: gpu
order: 70
minutes: 15

experiments:
  racy:
    params: {N: 32}
    machine: h100
    refused: true
    program: |
      int count[1];
      for (int i = 0; i < N; i++)
        count[0] += 1;
    schedule: force bind i thread.x
  safe:
    from: racy
    refused: false
    schedule: |
      atomic count
      bind i thread.x
  crowded:
    params: {N: 4096, T: 256}
    machine: h100
    program: |
      int D[N], H[8];
      for (int i = 0; i < N; i++)
        H[D[i] % 8] += 1;
    schedule: |
      atomic H
      split i T b t
      bind b block.x
      bind t thread.x
  solved:
    from: crowded
    params: {T: 512}
    add: stage H at b in shared

values:
  most_requests: 8

steps:
  lost:
    at: 0
    show: [program]
    predict:
      answer: 1
      mistakes:
        all: racy.N
    then: {show: [program, schedule], at: 2}
    claims:
      - racy.legal == 0
      - racy.N == racy.warp_lanes
      - racy.global.count.load_requests == 1

  atomic:
    experiment: safe
    picture: atomic.svg
    show: [source, schedule]
    claims: safe.legal == 1

  message:
    picture: message.svg
    predict: {choices: [always, stale], answer: stale}
    then: {page: probes, topic: fence}

  not_atomic:
    experiment: racy
    at: 0
    show: [program]
    predict: {choices: [order, waits, lost], answer: lost}

  scopes:
    experiment: safe
    picture: scopes.svg
    hide: page
    predict: {choices: [block, device, system], answer: system}

  challenge:
    experiment: crowded
    at: 0
    show: [program, schedule, sizes]
    point: schedule
    challenge:
      goals:
        requests: now.global.H.atomic_requests <= most_requests
        threads: now.kernel1.blocks * now.kernel1.threads >= now.N
      may_change: [schedule, T]
      solution: solved
    claims: solved.global.H.atomic_requests == solved.kernel1.blocks
