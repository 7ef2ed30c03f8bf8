# NVIDIA H100 SXM, compute capability 9.0.
kind: gpu
sms: 132
threads_per_block: 1024
warps_per_sm: 64
blocks_per_sm: 32
registers_per_sm: 65536
shared_per_sm: 228 KiB
shared_per_block: 227 KiB
l2: 50 MiB
