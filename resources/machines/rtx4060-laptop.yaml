# NVIDIA GeForce RTX 4060 Laptop GPU, compute capability 8.9.
kind: gpu
sms: 24
threads_per_block: 1024
warps_per_sm: 48
blocks_per_sm: 24
registers_per_sm: 65536
shared_per_sm: 100 KiB
shared_per_block: 99 KiB
l2: 32 MiB
