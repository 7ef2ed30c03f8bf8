# A systolic array small enough to watch: 4 x 4 cells that keep one word each.
kind: accelerator
levels:
  - {name: Reg, words: 1, energy_pj: 1}
  - {name: Buffer, words: 256, energy_pj: 6, fanout: {x: 4, y: 4}, systolic: true}
  - {name: DRAM, energy_pj: 200}
