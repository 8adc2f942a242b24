// A CUDA kernel that needs no header.
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))

extern "C" __global__ __attribute__((launch_bounds(128))) void scale(int count, float factor, const float *in,
                                                                     float *out) {
    __shared__ float tile[128];
    int lane = __nvvm_read_ptx_sreg_tid_x();
    int index = __nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() + lane;
    tile[lane] = in[index < count - 1 ? index : count - 1];
    __syncthreads();
    if (index < count)
        out[index] = -factor * tile[127 - lane];
}
