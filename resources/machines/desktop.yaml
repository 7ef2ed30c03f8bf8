# A typical desktop processor with AVX2.
kind: cpu
cores: 8
vector_bytes: 32
clock_ghz: 4
levels:
  - {name: L1, size: 32 KiB, line: 64, ways: 8, private: true}
  - {name: L2, size: 1 MiB, line: 64, ways: 16, private: true}
  - {name: L3, size: 32 MiB, line: 64, ways: 16}
