# Small enough to watch: 6 x 4 PEs that keep a few words each, behind a buffer of 128 words.
kind: accelerator
levels:
  - {name: RF, words: 8, energy_pj: 1}
  - {name: Buffer, words: 128, energy_pj: 6, fanout: {x: 6, y: 4}}
  - {name: DRAM, energy_pj: 200}
