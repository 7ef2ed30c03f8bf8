# In the manner of a TPU: a systolic array of 128 x 128 cells that keep one word each, fed by a
# double-buffered 16 MiB buffer. The figures are round ones, and describe no particular chip.
kind: accelerator
levels:
  - {name: Reg, words: 1, energy_pj: 1}
  - name: Buffer
    words: 8388608
    word_bits: 16
    energy_pj: 12
    fanout: {x: 128, y: 128}
    systolic: true
    double_buffer: true
  - {name: DRAM, word_bits: 16, energy_pj: 200, bandwidth: 256}
