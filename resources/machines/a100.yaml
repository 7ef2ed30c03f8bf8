# NVIDIA A100, compute capability 8.0.
kind: gpu
sms: 108
threads_per_block: 1024
warps_per_sm: 64
blocks_per_sm: 32
registers_per_sm: 65536
shared_per_sm: 164 KiB
shared_per_block: 163 KiB
l2: 40 MiB
