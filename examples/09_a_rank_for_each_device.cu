// A rank for each device spreads heat around a ring, and hands MPI its device pointers. On GPUs that needs a CUDA-aware
// MPI; on a CPU any serves:
//
//   lockstep-cc $(mpicxx --showme:compile) 09_a_rank_for_each_device.cu $(mpicxx --showme:link) -o ring
//   LOCKSTEP_DEVICES=2 mpirun -n 2 ./ring
#include <mpi.h>

#include <cstdio>
#include <utility>
#include <vector>

constexpr int cells = 1 << 14;  // Of each rank.
constexpr int steps = 20;

__host__ __device__ int first_heat(int cell) { return cell * 7919 % 1000; }
__host__ __device__ int next_heat(int left, int own, int right) { return (left + 2 * own + right) / 4; }

// A part has a neighbour's cell at each end.
__global__ void start(int* part, int first_cell) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  part[i + 1] = first_heat(first_cell + i);
}

__global__ void spread(const int* part, int* next) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x + 1;
  next[i] = next_heat(part[i - 1], part[i], part[i + 1]);
}

static void require(bool holds, const char* otherwise) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", otherwise);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static void check(cudaError_t status) { require(status == cudaSuccess, cudaGetErrorString(status)); }

static std::vector<int> on_the_host(int count) {
  std::vector<int> ring(count), next(count);
  for (int i = 0; i < count; ++i) ring[i] = first_heat(i);
  for (int step = 0; step < steps; ++step, ring.swap(next)) {
    for (int i = 0; i < count; ++i) next[i] = next_heat(ring[(i + count - 1) % count], ring[i], ring[(i + 1) % count]);
  }
  return ring;
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0, ranks = 0, devices = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  check(cudaGetDeviceCount(&devices));
  require(devices >= ranks, "there are fewer devices than ranks");
  check(cudaSetDevice(rank));

  int *part = nullptr, *next = nullptr;
  check(cudaMalloc(&part, (cells + 2) * sizeof(int)));
  check(cudaMalloc(&next, (cells + 2) * sizeof(int)));
  start<<<cells / 256, 256>>>(part, rank * cells);

  const int left = (rank + ranks - 1) % ranks, right = (rank + 1) % ranks;
  for (int step = 0; step < steps; ++step, std::swap(part, next)) {
    check(cudaDeviceSynchronize());  // MPI knows nothing of streams.
    MPI_Sendrecv(part + cells, 1, MPI_INT, right, 0, part, 1, MPI_INT, left, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(part + 1, 1, MPI_INT, left, 1, part + cells + 1, 1, MPI_INT, right, 1, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    spread<<<cells / 256, 256>>>(part, next);
    check(cudaGetLastError());
  }

  check(cudaDeviceSynchronize());
  std::vector<int> ring(static_cast<size_t>(ranks) * cells);
  MPI_Gather(part + 1, cells, MPI_INT, ring.data(), cells, MPI_INT, 0, MPI_COMM_WORLD);
  if (rank == 0) {
    require(ring == on_the_host(ranks * cells), "the devices and the host disagree");
    std::printf("%d devices agree with the host on %zu cells\n", ranks, ring.size());
  }
  check(cudaFree(part));
  check(cudaFree(next));
  MPI_Finalize();
}
