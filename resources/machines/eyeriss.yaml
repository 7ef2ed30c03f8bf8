# Like Eyeriss (Chen, Emer and Sze, ISCA 2016): 14 x 12 PEs and a 108 KiB buffer of 16-bit words.
# Energies are relative to one multiply-add.
kind: accelerator
levels:
  - {name: RF, words: 256, energy_pj: 1}
  - {name: Buffer, words: 55296, energy_pj: 6, fanout: {x: 14, y: 12}}
  - {name: DRAM, energy_pj: 200}
