#include "fault_report.hpp"

#include <csignal>
#include <cstdio>
#include <sstream>

#include <lockstep/runtime/kernel_name.hpp>

#include "scheduler/block_scheduler.hpp"

namespace lockstep::detail::cpu {
namespace {

constexpr std::uintptr_t page = 4096;

bool is_near(std::uintptr_t a, std::uintptr_t b, std::uintptr_t distance) { return a - b + distance <= 2 * distance; }

bool is_bad_access(const fault_signal& signal) { return signal.number == SIGSEGV || signal.number == SIGBUS; }

bool is_at_stack_pointer(const fault_signal& signal) {
  return is_near(signal.address, signal.stack_pointer, 16 * page);
}

}  // namespace

std::string coordinates(index3 index) {
  std::ostringstream text;
  text << "(" << index.x << ", " << index.y << ", " << index.z << ")";
  return text.str();
}

cudaError_t error_of(const fault_signal& signal) {
  return is_bad_access(signal) ? cudaErrorIllegalAddress : cudaErrorLaunchFailure;
}

std::string cause_of(const fault_signal& signal, std::span<const std::byte> stack) {
  if (signal.number == SIGFPE)
    return "an integer division by zero or one that overflows, to which a GPU gives an unspecified result";
  if (signal.number == SIGILL) return "an illegal instruction or a compiler's trap";
  if (!signal.has_address) return "illegal address: a wild pointer, or a misaligned one to a vector";
  std::ostringstream cause;
  if (is_at_stack_pointer(signal) && signal.stack_pointer < reinterpret_cast<std::uintptr_t>(stack.data()) + page) {
    cause << "stack overflow: the thread's " << stack.size() / 1024 << " KB are used up";
  } else {
    cause << "illegal address 0x" << std::hex << signal.address;
  }
  return cause.str();
}

bool is_same_fault(const fault_signal& first, const fault_signal& second) {
  if (!is_bad_access(first) || !is_bad_access(second)) return first.number == second.number;
  // Vector code touches other addresses than scalar code, and the frames of the two runs differ. Which of the two
  // signals an impossible address raises depends on the register that holds it.
  return is_near(first.address, second.address, page) || (is_at_stack_pointer(first) && is_at_stack_pointer(second));
}

void report_fault(std::optional<index3> thread, const std::string& cause) {
  const std::string line = "lockstep: " + kernel_name(running_job().kernel.name) + ": block " + coordinates(blockIdx) +
                           (thread ? ", thread " + coordinates(*thread) : "") + ": " + cause + "\n";
  std::fputs(line.c_str(), stderr);
}

}  // namespace lockstep::detail::cpu
