// The program's objects that graphs keep alive.
#include <climits>

#include "graph.hpp"
#include "weak_table.hpp"

using namespace lockstep::detail::cpu;

namespace {

auto& all_user_objects() { return weak_table<cudaUserObject_t, CUuserObject_st>::instance(); }

}  // namespace

/// The program, each graph and each launch has one share in it, however many references it counts.
struct CUuserObject_st {
  explicit CUuserObject_st(host_command destructor) : destroy(destructor) {}
  CUuserObject_st(const CUuserObject_st&) = delete;
  CUuserObject_st& operator=(const CUuserObject_st&) = delete;
  ~CUuserObject_st() {
    all_user_objects().remove(this);
    const auto run = [call = destroy] {
      const host_function_scope scope;
      call.function(call.data);
    };
    submit_task(run, {}, runs_on::own_thread);
  }

  const host_command destroy;
  graph_state::references of_program;  ///< `streams_mutex` guards it.
};

namespace {

bool is_count(unsigned references) { return references != 0 && references <= INT_MAX; }

cudaError_t retain(graph_state::references& held, const std::shared_ptr<CUuserObject_st>& object, unsigned count) {
  held = {object, held.count + count};
  return cudaSuccess;
}

cudaError_t let_go(graph_state::references& held, unsigned count) {
  if (count > held.count) return cudaErrorInvalidValue;
  held.count -= count;
  if (held.count == 0) held.object = nullptr;
  return cudaSuccess;
}

template <class Call>
cudaError_t user_object_call(cudaUserObject_t handle, unsigned references, Call call) {
  return runtime_call([&] {
    const std::lock_guard lock(streams_mutex);
    const std::shared_ptr<CUuserObject_st> object = all_user_objects().find(handle);
    return object != nullptr && is_count(references) ? call(object) : cudaErrorInvalidValue;
  });
}

}  // namespace

extern "C" {

cudaError_t cudaUserObjectCreate(cudaUserObject_t* object, void* data, cudaHostFn_t destroy, unsigned references,
                                 unsigned flags) {
  return runtime_call([&] {
    if (object == nullptr || destroy == nullptr || !is_count(references) || flags != cudaUserObjectNoDestructorSync)
      return cudaErrorInvalidValue;
    const auto made = std::make_shared<CUuserObject_st>(host_command{destroy, data});
    *object = made.get();
    all_user_objects().add(made.get(), made);
    return retain(made->of_program, made, references);
  });
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned references) {
  return user_object_call(object, references,
                          [&](const auto& found) { return retain(found->of_program, found, references); });
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned references) {
  return user_object_call(object, references, [&](const auto& found) { return let_go(found->of_program, references); });
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned references, unsigned flags) {
  return user_object_call(object, references, [&](const auto& found) {
    if (!exists(graph) || flags > cudaGraphUserObjectMove) return cudaErrorInvalidValue;
    const cudaError_t refusal = flags == cudaGraphUserObjectMove ? let_go(found->of_program, references) : cudaSuccess;
    return refusal != cudaSuccess ? refusal : retain(graph->user_objects[object], found, references);
  });
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned references) {
  return user_object_call(object, references, [&](const auto& /*found*/) {
    if (!exists(graph) || !graph->user_objects.contains(object)) return cudaErrorInvalidValue;
    const cudaError_t status = let_go(graph->user_objects.at(object), references);
    if (graph->user_objects.at(object).count == 0) graph->user_objects.erase(object);
    return status;
  });
}

}  // extern "C"
