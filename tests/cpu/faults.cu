// Faults that only the CPU backend has, or that it alone names. The argument chooses one; CMakeLists.txt holds what
// each must print.
#undef NDEBUG
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cassert>
#include <csignal>
#include <map>
#include <string>
#include <thread>

#include <lockstep/lockstep.hpp>
#include <lockstep/runtime/thread_order.hpp>

namespace {

constexpr unsigned threads = 64;

int* ints(size_t count) {
  int* memory = nullptr;
  if (cudaMallocManaged(&memory, count * sizeof(int)) != cudaSuccess) abort();
  memset(memory, 0, count * sizeof(int));
  return memory;
}

__device__ bool is_chosen() { return blockIdx.x == 2 && threadIdx.x == 37; }

__global__ void wild(int* data, bool promoted) {
  if (promoted) __syncthreads();
  data[static_cast<size_t>(is_chosen()) << 44] = 1;
}

__device__ __noinline__ int descend(volatile int* above, int depth) {
  volatile int frame[100];
  frame[depth % 100] = *above;
  return depth < 0 ? 0 : descend(frame + depth % 100, depth + 1) + frame[depth % 100];
}

__global__ void recurse(int* data, bool promoted) {
  if (promoted) __syncthreads();
  if (is_chosen()) *data = descend(data, 0);
}

template <class T>
__global__ void deadlock() {
  if (threadIdx.x == 33) {
    __syncwarp();
  } else {
    __syncthreads();
  }
}

/// Each thread fills nearly all that a GPU allows it, and has it intact after the others have done so.
__global__ void big_locals(int* wrong, bool promoted) {
  constexpr unsigned words = 512 * 1024 / 4;
  volatile unsigned cells[words];
  for (unsigned i = 0; i < words; i += 1023) cells[i] = i + threadIdx.x;
  if (promoted) __syncthreads();
  for (unsigned i = 0; i < words; i += 1023) atomicAdd(wrong, cells[i] != i + threadIdx.x);
}

/// Leaves frames with arrays, which a sanitizer surrounds with poison, on every stack.
__device__ __noinline__ int wait_in_frames(int* data, unsigned depth, unsigned faulty, bool by_signal) {
  volatile int cells[20];
  for (int i = 0; i < 20; ++i) cells[i] = i;
  if (depth != 0) return wait_in_frames(data, depth - 1, faulty, by_signal) + cells[depth];
  __syncthreads();
  if (threadIdx.x == faulty && by_signal) data[size_t{1} << 44] = 1;
  assert(threadIdx.x != faulty);
  __syncthreads();
  return cells[threadIdx.x % 20];
}

__global__ void cancel(int* data, unsigned faulty, bool by_signal) {
  atomicAdd(data, wait_in_frames(data, 5, faulty, by_signal));
}

/// Touches the memory where abandoned frames were, in which a sanitizer must have left no poison.
__noinline__ void sweep(volatile char* memory, size_t bytes) {
  for (size_t i = 0; i < bytes; i += 8) memory[i] = 1;
}

void cancel_and_sweep(unsigned faulty, bool by_signal) {
  constexpr size_t frame_bytes = 16384;
  std::thread([=] {
    cancel<<<1, threads>>>(ints(1), faulty, by_signal);
    cudaDeviceSynchronize();
    sweep(static_cast<char*>(__builtin_alloca(frame_bytes)), frame_bytes);
  }).join();
  // The thread's fiber stacks have been unmapped, and a mapping of their size takes their place.
  constexpr size_t stack_bytes = size_t{644} * 1024;
  void* const stacks =
      mmap(nullptr, (threads - 1) * stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (unsigned i = 1; i < threads; ++i) sweep(static_cast<char*>(stacks) + i * stack_bytes - frame_bytes, frame_bytes);
}

/// A fault is for good, so each has a process of its own. The last of each kind is no fault.
void cancel_blocks() {
  int clean = 0;
  for (const bool by_signal : {false, true}) {
    for (const unsigned faulty : {0U, 1U, threads - 1, threads}) {
      if (fork() == 0) {
        cancel_and_sweep(faulty, by_signal);
        exit(cudaDeviceSynchronize() == (faulty == threads ? cudaSuccess
                                         : by_signal       ? cudaErrorIllegalAddress
                                                           : cudaErrorAssert)
                 ? 0
                 : 1);
      }
      int status = 0;
      wait(&status);
      clean += status == 0 ? 1 : 0;
    }
  }
  printf("%d clean, ", clean);
}

void check_big_locals() {
  int* const wrong = ints(1);
  big_locals<<<4, threads>>>(wrong, false);
  big_locals<<<4, threads>>>(wrong, true);
  cudaDeviceSynchronize();
  printf("%d wrong, ", *wrong);
}

void on_small_stack() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size_t{128} * 1024);
  pthread_t thread;
  const auto launch = [](void*) -> void* {
    check_big_locals();
    return nullptr;
  };
  if (pthread_create(&thread, &attributes, launch, nullptr) == 0) pthread_join(thread, nullptr);
}

void say_and_exit(int /*signal*/) {
  puts("the program's handler ran");
  _exit(0);
}

/// As a test framework does for each test.
void with_replaced_handler() {
  int* const data = ints(1);
  wild<<<1, 1>>>(data, false);
  cudaDeviceSynchronize();
  signal(SIGSEGV, say_and_exit);
  usleep(100);
  wild<<<4, threads>>>(data, false);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  static_cast<volatile int*>(data)[size_t{1} << 44] = 1;
}

/// With no handler of the program's, the default ends it, or a sanitizer's.
void host_crash() {
  if (fork() == 0) {
    int* const data = ints(1);
    wild<<<1, 1>>>(data, false);
    cudaDeviceSynchronize();
    static_cast<volatile int*>(data)[size_t{1} << 44] = 1;
    _exit(0);
  }
  int status = 0;
  wait(&status);
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV) puts("ended by SEGV");
}

/// Misuse of the runtime, some of which may crash a program on a GPU.
void refusals() {
  char local[8] = {};
  printf("%d ", cudaMemset(local, 0, sizeof local));
  printf("%d ", cudaMemcpy(local, local + 4, 4, cudaMemcpyHostToDevice));
  cudaLaunchHostFunc(nullptr, [](void*) { printf("%d ", cudaStreamQuery(nullptr)); }, nullptr);
  cudaDeviceSynchronize();
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  cudaStreamDestroy(stream);
  wild<<<1, 1, 0, stream>>>(ints(1), false);
  printf("%d ", cudaGetLastError());
  printf("%d ", cudaMalloc(reinterpret_cast<void**>(ints(2)), size_t{1} << 45));
  wild<<<4, threads>>>(ints(1), false);
  cudaStreamAddCallback(
      nullptr, [](cudaStream_t, cudaError_t status, void*) { printf("callback %d ", status); }, nullptr, 0);
}

void host_assert() {
  signal(SIGABRT, say_and_exit);
  assert(getpid() == 0);
}

/// Lists the threads as they reach a warp call, and again as they leave it.
__global__ void take_turns(int* list) {
  const auto own = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  list[1 + atomicAdd(list, 1)] = own;
  __syncwarp();
  list[1 + atomicAdd(list, 1)] = own;
}

__global__ void chain(volatile int* turn) {
  while (*turn != static_cast<int>(blockIdx.x)) {
  }
  *turn = *turn + 1;
}

void thread_orders() {
  using lockstep::detail::thread_order;
  const auto turns = [](thread_order order, unsigned seed) {
    const lockstep::detail::thread_order_scope scope(order, seed);
    int* const list = ints(19);
    take_turns<<<3, 3>>>(list);
    std::string text;
    for (int i = 1; i <= *list; ++i) text += std::to_string(list[i]);
    return text;
  };
  const std::string shuffled = turns(thread_order::shuffled, 1);
  printf("%s, %zu %s, ", turns(thread_order::reversed, 0).c_str(), shuffled.size(),
         shuffled == turns(thread_order::shuffled, 1) && shuffled != turns(thread_order::shuffled, 2) ? "by seed" : "");
  const lockstep::detail::thread_order_scope scope(thread_order::reversed);
  int* const turn = ints(1);
  chain<<<50, 1>>>(turn);
  printf("%d in a chain, ", *turn);
}

/// All blocks are resident at once, with more stacks than a process could guard by mappings. Then one overflows.
__global__ void overflow_in_crowd(int* arrived) {
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(arrived, 1);
  while (threadIdx.x == 0 && atomicAdd(arrived, 0) < static_cast<int>(gridDim.x)) {
  }
  __syncthreads();
  if (blockIdx.x == gridDim.x - 1 && threadIdx.x == 37) *arrived = descend(arrived, 0);
}

void crowd() { overflow_in_crowd<<<34, 1024>>>(ints(1)); }

/// As on a Linux that is too old to mark guards in the page table.
void crowd_on_old_linux() {
  sock_filter refuse_advice[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                 BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_madvise, 0, 3),
                                 BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
                                 BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 102, 0, 1),
                                 BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EINVAL),
                                 BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  const sock_fprog filter{std::size(refuse_advice), refuse_advice};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) abort();
  crowd();
}

__global__ void wait_in_vain(const volatile int* flag) {
  while (threadIdx.x < 32 && flag[0] == 0) {
  }
  while (threadIdx.x == 40 && flag[1] == 0) __nanosleep(100);
}

/// Lets the kernel go once the runtime has said where it waits, and has had time to say it again.
void long_wait() {
  int ends[2];
  if (pipe(ends) != 0 || dup2(ends[1], STDERR_FILENO) < 0) abort();
  volatile int* const flag = ints(2);
  wait_in_vain<<<1, threads>>>(flag);
  char text[1000] = {};
  if (read(ends[0], text, 1) != 1) abort();
  usleep(200'000);
  flag[0] = 1;
  flag[1] = 1;
  if (read(ends[0], text + 1, sizeof text - 2) <= 0) abort();
  printf("%s", text);
}

void launch_blocking() {
  setenv("CUDA_LAUNCH_BLOCKING", "1", 1);
  int* const turn = ints(1);
  chain<<<5, 1>>>(turn);
  printf("%d, ", *turn);
  wild<<<4, threads>>>(ints(1), false);
  printf("the launch gave %d, ", cudaGetLastError());
}

/// No thread of the runtime may go on waking once there is nothing to do.
void idle() {
  chain<<<50, 1>>>(ints(1));
  cudaDeviceSynchronize();
  const auto wakings = [] {
    rusage all{};
    rusage own{};
    getrusage(RUSAGE_SELF, &all);
    getrusage(RUSAGE_THREAD, &own);
    return all.ru_nvcsw + all.ru_nivcsw - own.ru_nvcsw - own.ru_nivcsw;
  };
  for (long before = -1, now = wakings(); now != before; now = wakings()) {
    before = now;
    usleep(200'000);
  }
  printf("asleep, ");
}

}  // namespace

int main(int count, char** arguments) {
  const std::map<std::string, void (*)()> cases = {
      {"wild_pointer", [] { wild<<<4, threads>>>(ints(1), false); }},
      {"wild_pointer_on_fiber", [] { wild<<<4, threads>>>(ints(1), true); }},
      {"overflow", [] { recurse<<<4, threads>>>(ints(1), false); }},
      {"overflow_on_fiber", [] { recurse<<<4, threads>>>(ints(1), true); }},
      {"deadlock", [] { lockstep::launch<deadlock<int>>({1, threads}); }},
      {"assert", [] { cancel<<<1, threads>>>(ints(1), 37, false); }},
      {"host_assert", host_assert},
      {"big_locals", check_big_locals},
      {"small_stack", on_small_stack},
      {"replaced_handler", with_replaced_handler},
      {"cancelled_blocks", cancel_blocks},
      {"host_crash", host_crash},
      {"thread_orders", thread_orders},
      {"refusals", refusals},
      {"crowd", crowd},
      {"crowd_on_old_linux", crowd_on_old_linux},
      {"long_wait", long_wait},
      {"launch_blocking", launch_blocking},
      {"idle", idle},
  };
  setvbuf(stdout, nullptr, _IONBF, 0);
  cases.at(count == 2 ? arguments[1] : "")();
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
