// CUB's DeviceHistogram, as a peer for `vkhist bench --peer`. bench/run builds it.
#include "commands/bench/peer.h"

#include <cub/device/device_histogram.cuh>
#include <cub/version.cuh>

#include <cstring>
#include <string>
#include <vector>

#define TRY(call)                                                                                            \
    if (cudaError_t error = (call))                                                                          \
    return cudaGetErrorString(error)

namespace
{

// Longer than the host takes to queue the work behind it, so that no launch latency is timed.
constexpr long long HOLD_CYCLES = 400000;

const std::string name = "CUB " + std::to_string(CUB_MAJOR_VERSION) + "." +
                         std::to_string(CUB_MINOR_VERSION) + "." + std::to_string(CUB_SUBMINOR_VERSION);

struct State {
    void *host_samples;
    void *samples;
    uint32_t *counts;
    float *edges;
    void *temporary;
    size_t temporary_size;
    cudaEvent_t start, stop;
    peer_work work;
} state;

__global__ void hold()
{
    for (long long start = clock64(); clock64() - start < HOLD_CYCLES;) {
    }
}

template <typename Sample, int CHANNELS, typename Level = int> cudaError_t count_as(size_t image = 0)
{
    const peer_work &work = state.work;
    cuda::std::array<uint32_t *, CHANNELS> counts;
    cuda::std::array<int, CHANNELS> levels;
    cuda::std::array<Level, CHANNELS> lo, hi;
    for (int channel = 0; channel < CHANNELS; channel++) {
        counts[channel] = state.counts + work.bins * (image * CHANNELS + channel);
        levels[channel] = static_cast<int>(work.bins) + 1;
        lo[channel] = 0;
        hi[channel] = static_cast<Level>(work.range);
    }
    return cub::DeviceHistogram::MultiHistogramEven<CHANNELS, CHANNELS>(
        state.temporary, state.temporary_size,
        static_cast<const Sample *>(state.samples) + image * work.pixels * CHANNELS, counts, levels, lo, hi,
        static_cast<int>(work.pixels));
}

// With no temporary storage, this only asks how much is needed.
cudaError_t count()
{
    const peer_work &work = state.work;
    if (work.pixels > INT32_MAX)
        return cudaErrorNotSupported;
    if (work.edges)
        return cub::DeviceHistogram::HistogramRange(
            state.temporary, state.temporary_size, static_cast<const float *>(state.samples), state.counts,
            static_cast<int>(work.bins) + 1, state.edges, static_cast<int>(work.pixels));
    if (work.is_float)
        return count_as<float, 1, float>();
    for (size_t image = 1; image < work.images; image++) {
        if (cudaError_t error = count_as<uint8_t, 1>(image))
            return error;
    }
    if (work.sample_size == 1)
        return work.channels == 1   ? count_as<uint8_t, 1>()
               : work.channels == 3 ? count_as<uint8_t, 3>()
                                    : count_as<uint8_t, 4>();
    if (work.sample_size == 2)
        return work.channels == 1 ? count_as<uint16_t, 1>() : count_as<uint16_t, 3>();
    return work.channels == 1 ? count_as<uint32_t, 1>() : count_as<uint32_t, 4>();
}

const char *select_device(const uint8_t uuid[16])
{
    int devices = 0;
    TRY(cudaGetDeviceCount(&devices));
    for (int device = 0; device < devices; device++) {
        cudaDeviceProp properties;
        TRY(cudaGetDeviceProperties(&properties, device));
        if (std::memcmp(properties.uuid.bytes, uuid, sizeof properties.uuid.bytes) == 0) {
            TRY(cudaSetDevice(device));
            return nullptr;
        }
    }
    return "the Vulkan device is not a CUDA device";
}

const char *open_peer(const uint8_t uuid[16], void *samples, size_t size)
{
    if (const char *failure = select_device(uuid))
        return failure;
    state.host_samples = samples;
    TRY(cudaHostRegister(samples, size, cudaHostRegisterDefault));
    TRY(cudaMalloc(&state.samples, size));
    TRY(cudaEventCreate(&state.start));
    TRY(cudaEventCreate(&state.stop));
    return nullptr;
}

void free_work()
{
    cudaFree(state.counts);
    cudaFree(state.edges);
    cudaFree(state.temporary);
    state.edges = nullptr;
    state.counts = nullptr;
    state.temporary = nullptr;
}

size_t counts_size()
{
    return sizeof(uint32_t) * state.work.images * state.work.channels * state.work.bins;
}

const char *prepare(const peer_work *work)
{
    free_work();
    state.work = *work;
    if (work->edges) {
        const std::vector<float> edges(work->edges, work->edges + work->bins + 1);
        TRY(cudaMalloc(&state.edges, sizeof(float) * edges.size()));
        TRY(cudaMemcpy(state.edges, edges.data(), sizeof(float) * edges.size(), cudaMemcpyHostToDevice));
    }
    TRY(cudaMemcpy(state.samples, state.host_samples,
                   work->images * work->pixels * work->channels * work->sample_size, cudaMemcpyHostToDevice));
    TRY(cudaMalloc(&state.counts, counts_size()));
    TRY(count());
    TRY(cudaMalloc(&state.temporary, state.temporary_size));
    return nullptr;
}

const char *run(double *microseconds, void *counts)
{
    hold<<<1, 1>>>();
    TRY(cudaGetLastError());
    TRY(count());
    TRY(cudaEventRecord(state.start));
    TRY(count());
    TRY(cudaEventRecord(state.stop));
    TRY(cudaMemcpy(counts, state.counts, counts_size(), cudaMemcpyDeviceToHost));
    float milliseconds = 0;
    TRY(cudaEventElapsedTime(&milliseconds, state.start, state.stop));
    *microseconds = 1000.0 * milliseconds;
    return nullptr;
}

void close_peer()
{
    free_work();
    cudaFree(state.samples);
    cudaHostUnregister(state.host_samples);
    cudaEventDestroy(state.start);
    cudaEventDestroy(state.stop);
}

} // namespace

extern "C" const peer vkhist_bench_peer = {name.c_str(), open_peer, prepare, run, close_peer};
