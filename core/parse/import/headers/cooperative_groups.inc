// Blocks, and tiles of up to 32 lanes. The groups have no fields, so their objects are left out.
#pragma once
#include <cuda_runtime.h>
namespace cooperative_groups {

struct thread_block {
  static __device__ void sync() { __syncthreads(); }
  static __device__ unsigned thread_rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
  static __device__ unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  static __device__ unsigned num_threads() { return size(); }
  static __device__ uint3 thread_index() { return threadIdx; }
  static __device__ uint3 group_index() { return blockIdx; }
  static __device__ dim3 group_dim() { return blockDim; }
};

template <unsigned Size, class Parent = void> struct thread_block_tile {
  static_assert(Size <= 32, "a tile of more than one warp is not supported");
  static __device__ void sync() { __syncwarp(); }
  static __device__ constexpr unsigned size() { return Size; }
  static __device__ constexpr unsigned num_threads() { return Size; }
  static __device__ unsigned thread_rank() { return thread_block::thread_rank() % Size; }
  static __device__ unsigned meta_group_rank() { return thread_block::thread_rank() / Size; }
  static __device__ unsigned meta_group_size() { return (thread_block::size() + Size - 1) / Size; }
  static __device__ unsigned mask() { return Size == 32 ? 0xffffffff : 0xffffffff >> (32 - Size) << thread_block::thread_rank() % 32 / Size * Size; }
  template <class T> static __device__ T shfl(T value, int lane) { return __shfl_sync(mask(), value, lane, Size); }
  template <class T> static __device__ T shfl_up(T value, int by) { return __shfl_up_sync(mask(), value, by, Size); }
  template <class T> static __device__ T shfl_down(T value, int by) { return __shfl_down_sync(mask(), value, by, Size); }
  template <class T> static __device__ T shfl_xor(T value, int bits) { return __shfl_xor_sync(mask(), value, bits, Size); }
  static __device__ int any(int test) { return __any_sync(mask(), test); }
  static __device__ int all(int test) { return __all_sync(mask(), test); }
  static __device__ unsigned ballot(int test) { return (__ballot_sync(mask(), test) & mask()) >> thread_block::thread_rank() % 32 / Size * Size; }
};

__device__ inline thread_block this_thread_block() { return {}; }
template <unsigned Size> __device__ thread_block_tile<Size> tiled_partition(const thread_block&) { return {}; }
template <class Group> __device__ void sync(const Group& group) { group.sync(); }
template <class Group> __device__ void synchronize(const Group& group) { group.sync(); }

template <class T> struct plus { __device__ T operator()(T a, T b) const { return a + b; } };
template <class T> struct less { __device__ T operator()(T a, T b) const { return min(a, b); } };
template <class T> struct greater { __device__ T operator()(T a, T b) const { return max(a, b); } };
template <unsigned Size, class T, class Combine> __device__ T reduce(const thread_block_tile<Size>& tile, T value, Combine combine) {
  for (int bits = Size / 2; bits > 0; bits /= 2)
    value = combine(value, tile.shfl_xor(value, bits));
  return value;
}

} // namespace cooperative_groups
