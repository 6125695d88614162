#include "request.hpp"

#include <algorithm>
#include <climits>

#include <lockstep/cpu/api/stream.h>

namespace lockstep::detail::cpu::blas {
namespace {

void use(const library_run& run, matrix whole, const shape& form, bool writes) {
  if (form.kind != shape::storage::band && form.below >= form.rows && form.above >= form.columns)
    return blas::use(run, whole, form.rows, form.columns, writes);
  for (index column = 0; column < form.columns; ++column) {
    const auto [first, end] = form.rows_in(column);
    const index shift = form.kind == shape::storage::band ? form.above - column : 0;
    if (first < end) blas::use(run, whole.from(first + shift, column), end - first, 1, writes);
  }
}

/// With a negative increment, a vector's first element is its last in memory.
matrix from_first(matrix whole, index columns) { return whole.ld < 0 ? whole.from(0, 1 - columns) : whole; }

}  // namespace

std::pair<index, index> shape::rows_in(index column) const {
  const index skipped = has_diagonal ? 0 : 1;
  return {std::max<index>(0, column - above + (above == 0 ? skipped : 0)),
          std::min(rows, column + below + 1 - (below == 0 ? skipped : 0))};
}

request& request::require(bool holds, status otherwise) {
  if (!holds && status_ == success) status_ = otherwise;
  return *this;
}

request& request::only_if(bool holds) {
  is_empty_ |= !holds;
  return *this;
}

request& request::choice(unsigned value, std::string_view letters) {
  return require(value < letters.size()).number(value < letters.size() ? letters[value] : 0);
}

request& request::number(index value) {
  if (value > INT_MAX && status_ == success) status_ = lack(call_.name, "a size beyond 2^31 - 1");
  arguments_.push_back({value});
  return *this;
}

request& request::batch(index count) {
  count_ = count;
  return require(count >= 0).only_if(count != 0);
}

request& request::value(const void* address, cudaDataType type, index count) {
  arguments_.push_back({.value = scalar(address, type, call_.handle.pointer_mode, count)});
  return require(address != nullptr);
}

request& request::alpha(const void* address, cudaDataType type) {
  alpha_ = arguments_.size();
  return value(address, type);
}

request& request::beta(const void* address, cudaDataType type) {
  beta_ = arguments_.size();
  return value(address, type);
}

request& request::array(role use, matrices all, shape form) {
  if (std::abs(all.first.ld) > INT_MAX && status_ == success) status_ = lack(call_.name, "a stride beyond 2^31 - 1");
  arguments_.push_back({.array = array_argument{use, all, form}});
  if (form.kind < shape::storage::full) return *this;
  return require(all.first.ld >=
                 std::max<index>(1, form.kind == shape::storage::band ? form.below + form.above + 1 : form.rows));
}

request& request::result(role use, void* address, cudaDataType type, index count) {
  waits_ = call_.handle.pointer_mode == CUBLAS_POINTER_MODE_HOST;
  arguments_.push_back({.array = array_argument{use, {address, type, 1}, {shape::storage::packed, 1, count}, waits_}});
  return require(address != nullptr);
}

request& request::as_stored() {
  if (auto& last = arguments_.back().array) last->is_converted = false;
  return *this;
}

bool request::reads(role use, const std::vector<dense_matrix>& values) const {
  const std::optional<std::size_t> factor = use == role::input ? alpha_ : use == role::updated ? std::nullopt : beta_;
  return use != role::output && !(factor && is_zero(values[*factor]));
}

void request::name_memory(const library_run& run, const std::vector<dense_matrix>& values) const {
  for (const bool writes : {false, true}) {
    for (const argument& each : arguments_) {
      if (!each.array || each.array->on_host) continue;
      const auto& array = *each.array;
      for (index number = 0; number < count_; ++number) {
        const matrix one = array.all.locate(run, number);
        if (writes ? array.use >= role::output : reads(array.use, values)) use(run, one, array.form, writes);
      }
    }
  }
}

// OpenBLAS gets a copy of an array in a narrow type, and of a vector that repeats one element.
void request::run_one(index number, const std::vector<dense_matrix>& values, const body& work) const {
  fortran_call routine(routine_, working_type(call_.type));
  std::vector<matrix> given;
  std::vector<std::pair<const array_argument*, dense_matrix>> copies;
  for (std::size_t place = 0; place < arguments_.size(); ++place) {
    const argument& each = arguments_[place];
    if (!each.array) {
      each.value ? routine << given.emplace_back(values[place]).start : routine << each.number;
      continue;
    }
    const shape& form = each.array->form;
    matrix& own = given.emplace_back(each.array->all[number]);
    if (each.array->is_converted && (own.type != working_type(own.type) || own.ld == 0)) {
      const matrix copy =
          copies.emplace_back(&*each.array, dense_matrix(working_type(own.type), form.rows, form.columns)).second;
      if (reads(each.array->use, values)) convert(copy, from_first(own, form.columns), form.rows, form.columns);
      own = copy;
    }
    form.kind == shape::storage::packed ? routine << own.start : routine << own;
    own = from_first(own, form.columns);
  }
  work(given, routine);
  for (const auto& [array, copy] : copies) {
    if (array->use >= role::output)
      convert(from_first(array->all[number], array->form.columns), copy, array->form.rows, array->form.columns);
  }
}

status request::submit(body work) {
  if (status_ != success || is_empty_) return status_;
  const status queued =
      blas::submit(call_.name, call_.handle.stream, [own = *this, work = std::move(work)](const library_run& run) {
        std::vector<dense_matrix> values;
        for (const argument& each : own.arguments_)
          values.push_back(each.value ? each.value->read(run) : dense_matrix());
        own.name_memory(run, values);
        run.share(static_cast<std::size_t>(own.count_),
                  [&](std::size_t number) { own.run_one(static_cast<index>(number), values, work); });
      });
  if (queued != success || !waits_) return queued;
  const cudaError_t waited = cudaStreamSynchronize(call_.handle.stream);
  return waited == cudaSuccess                         ? success
         : waited == cudaErrorStreamCaptureUnsupported ? CUBLAS_STATUS_INTERNAL_ERROR
                                                       : CUBLAS_STATUS_EXECUTION_FAILED;
}

}  // namespace lockstep::detail::cpu::blas
