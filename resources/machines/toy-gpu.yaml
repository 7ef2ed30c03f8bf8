# A GPU small enough to follow by eye: a warp of 4 lanes fills one sector, and all the banks.
kind: gpu
warp_lanes: 4
sector: 16
banks: 4
sms: 2
threads_per_block: 256
warps_per_sm: 64
blocks_per_sm: 4
schedulers_per_sm: 1
registers_per_sm: 8192
register_granule: 4
shared_per_sm: 8 KiB
shared_per_block: 8 KiB
shared_granule: 16
shared_reserved: 0
l2: 2 KiB
