# Small enough to watch: 16 lines of four floats. Any line may go anywhere, so no miss is a conflict.
kind: cpu
vector_bytes: 16
levels:
  - {name: L1, size: 256, line: 16, ways: full}
