#include "lt_descriptors.hpp"

#include <cstring>
#include <span>

namespace lockstep::detail::cpu::blas {
namespace {

/// The CPU has one algorithm, so these are only remembered.
struct preferences {
  unsigned search = 0, reductions = CUBLASLT_REDUCTION_SCHEME_MASK;
  std::uint64_t workspace = 0, implementations = ~std::uint64_t{0};
  std::array<unsigned, 4> alignments{256, 256, 256, 256};
  float waves = 0;
};

struct algorithm_settings {
  std::array<unsigned, 7> words;
  std::array<std::uint16_t, 2> shapes;
};

using bytes = std::span<std::byte>;

/// The member whose place in the list is `attribute`. A null stands for a number that names none.
template <class... Members>
bytes member_at(unsigned attribute, Members... members) {
  const auto bytes_of_member = []<class T>(T member) {
    if constexpr (std::is_null_pointer_v<T>)
      return bytes();
    else
      return bytes(reinterpret_cast<std::byte*>(member), sizeof(*member));  // NOLINT(bugprone-sizeof-expression)
  };
  const std::array<bytes, sizeof...(Members)> all{bytes_of_member(members)...};
  return attribute < all.size() ? all[attribute] : bytes();
}

bytes attribute_of(cublasLtMatrixLayout_t descriptor, unsigned which) {
  auto& it = inside<layout_description>(descriptor);
  return member_at(which, &it.type, &it.order, &it.rows, &it.columns, &it.ld, &it.count, &it.stride, &it.plane_offset,
                   &it.batch_mode);
}

bytes attribute_of(cublasLtMatmulDesc_t descriptor, unsigned which) {
  auto& it = inside<product_description>(descriptor);
  return member_at(which, &it.compute, &it.of_factors, &it.pointer_mode, &it.op_a, &it.op_b, &it.op_c, &it.fill,
                   &it.epilogue, &it.bias, nullptr, &it.bias_stride, &it.aux, &it.aux_ld, &it.aux_stride,
                   &it.alpha_stride, &it.multiprocessors, nullptr, &it.a_scale, &it.b_scale, &it.c_scale, &it.d_scale,
                   &it.greatest, &it.aux_type, &it.aux_scale, &it.aux_greatest, &it.sums_fast, &it.bias_type, nullptr,
                   nullptr, nullptr, nullptr, &it.a_mode, &it.b_mode, &it.c_mode, &it.d_mode, &it.aux_mode,
                   &it.out_scale, &it.out_mode);
}

bytes attribute_of(cublasLtMatrixTransformDesc_t descriptor, unsigned which) {
  auto& it = inside<transform_description>(descriptor);
  return member_at(which, &it.of_factors, &it.pointer_mode, &it.op_a, &it.op_b);
}

bytes attribute_of(cublasLtMatmulPreference_t descriptor, unsigned which) {
  auto& it = inside<preferences>(descriptor);
  auto& [a, b, c, d] = it.alignments;
  return member_at(which, &it.search, &it.workspace, nullptr, &it.reductions, nullptr, &a, &b, &c, &d, &it.waves,
                   nullptr, nullptr, &it.implementations);
}

bytes attribute_of(const cublasLtMatmulAlgo_t* descriptor, unsigned which) {
  auto& [words, shapes] = inside<algorithm_settings>(descriptor);
  return which < words.size() ? member_at(0, &words[which])
                              : member_at(which - static_cast<unsigned>(words.size()), shapes.data(), &shapes[1]);
}

template <class Opaque>
status set_attribute(Opaque* descriptor, unsigned which, const void* value, size_t size) {
  const bytes member = descriptor != nullptr ? attribute_of(descriptor, which) : bytes();
  if (member.empty() || member.size() != size || value == nullptr) return invalid;
  std::memcpy(member.data(), value, size);
  return success;
}

/// With no room, it gives only the size.
template <class Opaque>
status get_attribute(Opaque* descriptor, unsigned which, void* value, size_t size, size_t* written) {
  const bytes member = descriptor != nullptr ? attribute_of(descriptor, which) : bytes();
  if (member.empty() || (size == 0 ? written == nullptr : member.size() != size || value == nullptr)) return invalid;
  if (size != 0) std::memcpy(value, member.data(), size);
  if (written != nullptr) *written = member.size();
  return success;
}

template <class Opaque, class Description>
status initialise(Opaque* descriptor, size_t size, const Description& first) {
  if (descriptor == nullptr) return invalid;
  if (size < sizeof(Opaque)) return CUBLAS_STATUS_ALLOC_FAILED;
  new (&inside<Description>(descriptor)) Description(first);
  return success;
}

template <class Opaque, class Description>
status create_descriptor(Opaque** descriptor, const Description& first) {
  return descriptor == nullptr ? invalid : initialise(*descriptor = new Opaque, sizeof(Opaque), first);
}

}  // namespace
}  // namespace lockstep::detail::cpu::blas

using namespace lockstep::detail::cpu::blas;

extern "C" {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define LOCKSTEP_DESCRIPTOR(name, Attribute)                                                                       \
  status name##Destroy(name##_t descriptor) { return delete descriptor, success; }                                 \
  status name##SetAttribute(name##_t descriptor, Attribute attribute, const void* value, size_t size) {            \
    return set_attribute(descriptor, attribute, value, size);                                                      \
  }                                                                                                                \
  status name##GetAttribute(name##_t descriptor, Attribute attribute, void* value, size_t size, size_t* written) { \
    return get_attribute(descriptor, attribute, value, size, written);                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)
LOCKSTEP_DESCRIPTOR(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t)
LOCKSTEP_DESCRIPTOR(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t)
LOCKSTEP_DESCRIPTOR(cublasLtMatrixTransformDesc, cublasLtMatrixTransformDescAttributes_t)
LOCKSTEP_DESCRIPTOR(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t)
#undef LOCKSTEP_DESCRIPTOR

status cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t* layout, cudaDataType type, uint64_t rows, uint64_t columns,
                                  int64_t ld) {
  return create_descriptor(layout,
                           layout_description{type, static_cast<int64_t>(rows), static_cast<int64_t>(columns), ld});
}
status cublasLtMatrixLayoutInit_internal(cublasLtMatrixLayout_t layout, size_t size, cudaDataType type, uint64_t rows,
                                         uint64_t columns, int64_t ld) {
  return initialise(layout, size,
                    layout_description{type, static_cast<int64_t>(rows), static_cast<int64_t>(columns), ld});
}

status cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* product, cublasComputeType_t compute, cudaDataType scale) {
  return create_descriptor(product, product_description{compute, scale});
}
status cublasLtMatmulDescInit_internal(cublasLtMatmulDesc_t product, size_t size, cublasComputeType_t compute,
                                       cudaDataType scale) {
  return initialise(product, size, product_description{compute, scale});
}

status cublasLtMatrixTransformDescCreate(cublasLtMatrixTransformDesc_t* transform, cudaDataType scale) {
  return create_descriptor(transform, transform_description{scale});
}
status cublasLtMatrixTransformDescInit_internal(cublasLtMatrixTransformDesc_t transform, size_t size,
                                                cudaDataType scale) {
  return initialise(transform, size, transform_description{scale});
}

status cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* preference) {
  return create_descriptor(preference, preferences{});
}
status cublasLtMatmulPreferenceInit_internal(cublasLtMatmulPreference_t preference, size_t size) {
  return initialise(preference, size, preferences{});
}

status cublasLtMatmulAlgoInit(cublasLtHandle_t /*handle*/, cublasComputeType_t /*compute*/, cudaDataType /*scale*/,
                              cudaDataType /*a_type*/, cudaDataType /*b_type*/, cudaDataType /*c_type*/,
                              cudaDataType /*d_type*/, int id, cublasLtMatmulAlgo_t* algorithm) {
  return id != 0 ? invalid : initialise(algorithm, sizeof *algorithm, algorithm_settings{});
}
status cublasLtMatmulAlgoConfigSetAttribute(cublasLtMatmulAlgo_t* algorithm,
                                            cublasLtMatmulAlgoConfigAttributes_t attribute, const void* value,
                                            size_t size) {
  return set_attribute(algorithm, attribute, value, size);
}
status cublasLtMatmulAlgoConfigGetAttribute(const cublasLtMatmulAlgo_t* algorithm,
                                            cublasLtMatmulAlgoConfigAttributes_t attribute, void* value, size_t size,
                                            size_t* written) {
  return get_attribute(algorithm, attribute, value, size, written);
}

}  // extern "C"
