# NVIDIA T4, compute capability 7.5.
# Before compute capability 8.0, shared memory comes in larger granules and the driver reserves none.
kind: gpu
sms: 40
threads_per_block: 1024
warps_per_sm: 32
blocks_per_sm: 16
registers_per_sm: 65536
shared_per_sm: 64 KiB
shared_per_block: 64 KiB
shared_granule: 256
shared_reserved: 0
l2: 4 MiB
