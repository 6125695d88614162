// cuBLASLt's calls.
#pragma once

#include <stdio.h>

#include <lockstep/cpu/cublas/calls.h>
#include <lockstep/cpu/cublas/lt_types.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types

LOCKSTEP_BLAS(cublasLtCreate, cublasLtHandle_t* handle);
LOCKSTEP_BLAS(cublasLtDestroy, cublasLtHandle_t handle);
LOCKSTEP_BLAS(cublasLtGetProperty, libraryPropertyType which, int* value);
LOCKSTEP_CALL_AS(size_t, cublasLtGetVersion, void);
LOCKSTEP_CALL_AS(size_t, cublasLtGetCudartVersion, void);
LOCKSTEP_CALL_AS(const char*, cublasLtGetStatusName, cublasStatus_t status);
LOCKSTEP_CALL_AS(const char*, cublasLtGetStatusString, cublasStatus_t status);

#define LOCKSTEP_DESCRIPTOR(name, Attribute)                                                                    \
  LOCKSTEP_BLAS(name##Destroy, name##_t descriptor);                                                            \
  LOCKSTEP_BLAS(name##SetAttribute, name##_t descriptor, Attribute attribute, const void* value, size_t bytes); \
  LOCKSTEP_BLAS(name##GetAttribute, name##_t descriptor, Attribute attribute, void* value, size_t bytes,        \
                size_t* written)
LOCKSTEP_DESCRIPTOR(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t);
LOCKSTEP_DESCRIPTOR(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t);
LOCKSTEP_DESCRIPTOR(cublasLtMatrixTransformDesc, cublasLtMatrixTransformDescAttributes_t);
LOCKSTEP_DESCRIPTOR(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t);
#undef LOCKSTEP_DESCRIPTOR

LOCKSTEP_BLAS(cublasLtMatrixLayoutCreate, cublasLtMatrixLayout_t* layout, cudaDataType type, uint64_t rows,
              uint64_t columns, int64_t ld);
LOCKSTEP_BLAS(cublasLtMatmulDescCreate, cublasLtMatmulDesc_t* product, cublasComputeType_t compute, cudaDataType scale);
LOCKSTEP_BLAS(cublasLtMatrixTransformDescCreate, cublasLtMatrixTransformDesc_t* transform, cudaDataType scale);
LOCKSTEP_BLAS(cublasLtMatmulPreferenceCreate, cublasLtMatmulPreference_t* preference);

LOCKSTEP_BLAS(cublasLtMatrixLayoutInit_internal, cublasLtMatrixLayout_t layout, size_t bytes, cudaDataType type,
              uint64_t rows, uint64_t columns, int64_t ld);
LOCKSTEP_BLAS(cublasLtMatmulDescInit_internal, cublasLtMatmulDesc_t product, size_t bytes, cublasComputeType_t compute,
              cudaDataType scale);
LOCKSTEP_BLAS(cublasLtMatrixTransformDescInit_internal, cublasLtMatrixTransformDesc_t transform, size_t bytes,
              cudaDataType scale);
LOCKSTEP_BLAS(cublasLtMatmulPreferenceInit_internal, cublasLtMatmulPreference_t preference, size_t bytes);

static __inline__ cublasStatus_t cublasLtMatrixLayoutInit(cublasLtMatrixLayout_t layout, cudaDataType type,
                                                          uint64_t rows, uint64_t columns, int64_t ld) {
  return cublasLtMatrixLayoutInit_internal(layout, sizeof *layout, type, rows, columns, ld);
}
static __inline__ cublasStatus_t cublasLtMatmulDescInit(cublasLtMatmulDesc_t product, cublasComputeType_t compute,
                                                        cudaDataType scale) {
  return cublasLtMatmulDescInit_internal(product, sizeof *product, compute, scale);
}
static __inline__ cublasStatus_t cublasLtMatrixTransformDescInit(cublasLtMatrixTransformDesc_t transform,
                                                                 cudaDataType scale) {
  return cublasLtMatrixTransformDescInit_internal(transform, sizeof *transform, scale);
}
static __inline__ cublasStatus_t cublasLtMatmulPreferenceInit(cublasLtMatmulPreference_t preference) {
  return cublasLtMatmulPreferenceInit_internal(preference, sizeof *preference);
}

LOCKSTEP_BLAS(cublasLtMatmul, cublasLtHandle_t handle, cublasLtMatmulDesc_t description, const void* alpha,
              const void* a, cublasLtMatrixLayout_t of_a, const void* b, cublasLtMatrixLayout_t of_b, const void* beta,
              const void* c, cublasLtMatrixLayout_t of_c, void* d, cublasLtMatrixLayout_t of_d,
              const cublasLtMatmulAlgo_t* algorithm, void* workspace, size_t workspace_bytes, cudaStream_t stream);
LOCKSTEP_BLAS(cublasLtMatrixTransform, cublasLtHandle_t handle, cublasLtMatrixTransformDesc_t description,
              const void* alpha, const void* a, cublasLtMatrixLayout_t of_a, const void* beta, const void* b,
              cublasLtMatrixLayout_t of_b, void* c, cublasLtMatrixLayout_t of_c, cudaStream_t stream);

LOCKSTEP_BLAS(cublasLtMatmulAlgoGetHeuristic, cublasLtHandle_t handle, cublasLtMatmulDesc_t description,
              cublasLtMatrixLayout_t of_a, cublasLtMatrixLayout_t of_b, cublasLtMatrixLayout_t of_c,
              cublasLtMatrixLayout_t of_d, cublasLtMatmulPreference_t preference, int wanted,
              cublasLtMatmulHeuristicResult_t* results, int* count);
LOCKSTEP_BLAS(cublasLtMatmulAlgoCheck, cublasLtHandle_t handle, cublasLtMatmulDesc_t description,
              cublasLtMatrixLayout_t of_a, cublasLtMatrixLayout_t of_b, cublasLtMatrixLayout_t of_c,
              cublasLtMatrixLayout_t of_d, const cublasLtMatmulAlgo_t* algorithm,
              cublasLtMatmulHeuristicResult_t* result);
LOCKSTEP_BLAS(cublasLtMatmulAlgoGetIds, cublasLtHandle_t handle, cublasComputeType_t compute, cudaDataType scale,
              cudaDataType a_type, cudaDataType b_type, cudaDataType c_type, cudaDataType d_type, int wanted, int* ids,
              int* count);
LOCKSTEP_BLAS(cublasLtMatmulAlgoInit, cublasLtHandle_t handle, cublasComputeType_t compute, cudaDataType scale,
              cudaDataType a_type, cudaDataType b_type, cudaDataType c_type, cudaDataType d_type, int id,
              cublasLtMatmulAlgo_t* algorithm);
LOCKSTEP_BLAS(cublasLtMatmulAlgoConfigSetAttribute, cublasLtMatmulAlgo_t* algorithm,
              cublasLtMatmulAlgoConfigAttributes_t attribute, const void* value, size_t bytes);
LOCKSTEP_BLAS(cublasLtMatmulAlgoConfigGetAttribute, const cublasLtMatmulAlgo_t* algorithm,
              cublasLtMatmulAlgoConfigAttributes_t attribute, void* value, size_t bytes, size_t* written);

#define LOCKSTEP_FEATURE "cuBLASLt's tuning"
LOCKSTEP_LACKING_BLAS(cublasLtMatmulAlgoCapGetAttribute, const cublasLtMatmulAlgo_t* algorithm,
                      cublasLtMatmulAlgoCapAttributes_t attribute, void* value, size_t bytes, size_t* written);
LOCKSTEP_LACKING_BLAS(cublasLtHeuristicsCacheGetCapacity, size_t* capacity);
LOCKSTEP_LACKING_BLAS(cublasLtHeuristicsCacheSetCapacity, size_t capacity);
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "cuBLAS's log"
LOCKSTEP_LACKING_BLAS(cublasLtLoggerSetCallback, cublasLtLoggerCallback_t callback);
LOCKSTEP_LACKING_BLAS(cublasLtLoggerSetFile, FILE* file);
LOCKSTEP_LACKING_BLAS(cublasLtLoggerOpenFile, const char* file);
LOCKSTEP_LACKING_BLAS(cublasLtLoggerSetLevel, int level);
LOCKSTEP_LACKING_BLAS(cublasLtLoggerSetMask, int mask);
LOCKSTEP_LACKING_BLAS(cublasLtLoggerForceDisable, void);
#undef LOCKSTEP_FEATURE

// NOLINTEND(bugprone-macro-parentheses)
