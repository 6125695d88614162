// cuRAND's calls that fill an array. They give the GPU's numbers in the GPU's default order.
#pragma once

#include <lockstep/cpu/api/library_types.h>
#include <lockstep/cpu/runtime_types.h>

// NOLINTBEGIN(modernize-use-using)

#define CURAND_H_  // Programs test this to learn whether they have included <curand.h>.
#define CURANDAPI
#define CURAND_VER_MAJOR 10
#define CURAND_VER_MINOR 4
#define CURAND_VER_PATCH 0
#define CURAND_VERSION 10400

enum curandStatus {
  CURAND_STATUS_SUCCESS = 0,
  CURAND_STATUS_VERSION_MISMATCH = 100,
  CURAND_STATUS_NOT_INITIALIZED = 101,
  CURAND_STATUS_ALLOCATION_FAILED = 102,
  CURAND_STATUS_TYPE_ERROR = 103,
  CURAND_STATUS_OUT_OF_RANGE = 104,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
  CURAND_STATUS_DOUBLE_PRECISION_REQUIRED = 106,
  CURAND_STATUS_LAUNCH_FAILURE = 201,
  CURAND_STATUS_PREEXISTING_FAILURE = 202,
  CURAND_STATUS_INITIALIZATION_FAILED = 203,
  CURAND_STATUS_ARCH_MISMATCH = 204,
  CURAND_STATUS_INTERNAL_ERROR = 999,
};

enum curandRngType {
  CURAND_RNG_TEST = 0,
  CURAND_RNG_PSEUDO_DEFAULT = 100,
  CURAND_RNG_PSEUDO_XORWOW = 101,
  CURAND_RNG_PSEUDO_MRG32K3A = 121,
  CURAND_RNG_PSEUDO_MTGP32 = 141,
  CURAND_RNG_PSEUDO_MT19937 = 142,
  CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
  CURAND_RNG_QUASI_DEFAULT = 200,
  CURAND_RNG_QUASI_SOBOL32 = 201,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 202,
  CURAND_RNG_QUASI_SOBOL64 = 203,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 204,
};

enum curandOrdering {
  CURAND_ORDERING_PSEUDO_BEST = 100,
  CURAND_ORDERING_PSEUDO_DEFAULT = 101,
  CURAND_ORDERING_PSEUDO_SEEDED = 102,
  CURAND_ORDERING_PSEUDO_LEGACY = 103,
  CURAND_ORDERING_PSEUDO_DYNAMIC = 104,
  CURAND_ORDERING_QUASI_DEFAULT = 201,
};

typedef enum curandStatus curandStatus_t;
typedef enum curandRngType curandRngType_t;
typedef enum curandOrdering curandOrdering_t;
typedef struct curandGenerator_st* curandGenerator_t;
typedef struct curandDiscreteDistribution_st* curandDiscreteDistribution_t;
typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];

typedef enum curandDirectionVectorSet {
  CURAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
  CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102,
  CURAND_DIRECTION_VECTORS_64_JOEKUO6 = 103,
  CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104,
} curandDirectionVectorSet_t;

typedef enum curandMethod {
  CURAND_CHOOSE_BEST = 0,
  CURAND_ITR = 1,
  CURAND_KNUTH = 2,
  CURAND_HITR = 3,
  CURAND_M1 = 4,
  CURAND_M2 = 5,
  CURAND_BINARY_SEARCH = 6,
  CURAND_DISCRETE_GAUSS = 7,
  CURAND_REJECTION = 8,
  CURAND_DEVICE_API = 9,
  CURAND_FAST_REJECTION = 10,
  CURAND_3RD = 11,
  CURAND_DEFINITION = 12,
  CURAND_POISSON = 13,
} curandMethod_t;

LOCKSTEP_CALL_AS(curandStatus_t, curandCreateGenerator, curandGenerator_t* generator, curandRngType_t type);
LOCKSTEP_CALL_AS(curandStatus_t, curandCreateGeneratorHost, curandGenerator_t* generator, curandRngType_t type);
LOCKSTEP_CALL_AS(curandStatus_t, curandDestroyGenerator, curandGenerator_t generator);
LOCKSTEP_CALL_AS(curandStatus_t, curandGetVersion, int* version);
LOCKSTEP_CALL_AS(curandStatus_t, curandGetProperty, libraryPropertyType property, int* value);

LOCKSTEP_CALL_AS(curandStatus_t, curandSetStream, curandGenerator_t generator, cudaStream_t stream);
LOCKSTEP_CALL_AS(curandStatus_t, curandSetPseudoRandomGeneratorSeed, curandGenerator_t generator,
                 unsigned long long seed);
LOCKSTEP_CALL_AS(curandStatus_t, curandSetGeneratorOffset, curandGenerator_t generator, unsigned long long offset);
LOCKSTEP_CALL_AS(curandStatus_t, curandSetGeneratorOrdering, curandGenerator_t generator, curandOrdering_t ordering);
LOCKSTEP_CALL_AS(curandStatus_t, curandGenerateSeeds, curandGenerator_t generator);

LOCKSTEP_CALL_AS(curandStatus_t, curandGenerate, curandGenerator_t generator, unsigned* out, size_t count);
LOCKSTEP_CALL_AS(curandStatus_t, curandGenerateUniform, curandGenerator_t generator, float* out, size_t count);
LOCKSTEP_CALL_AS(curandStatus_t, curandGenerateUniformDouble, curandGenerator_t generator, double* out, size_t count);

/// For these four, `count` must be even unless the generator is Philox.
LOCKSTEP_CALL_AS(curandStatus_t, curandGenerateNormal, curandGenerator_t generator, float* out, size_t count,
                 float mean, float deviation);
LOCKSTEP_CALL_AS(curandStatus_t, curandGenerateNormalDouble, curandGenerator_t generator, double* out, size_t count,
                 double mean, double deviation);
LOCKSTEP_CALL_AS(curandStatus_t, curandGenerateLogNormal, curandGenerator_t generator, float* out, size_t count,
                 float mean, float deviation);
LOCKSTEP_CALL_AS(curandStatus_t, curandGenerateLogNormalDouble, curandGenerator_t generator, double* out, size_t count,
                 double mean, double deviation);

#define LOCKSTEP_CURAND_CALL(name, ...) \
  LOCKSTEP_LACKING_CALL_AS(curandStatus_t, CURAND_STATUS_TYPE_ERROR, #name, name, "", __VA_ARGS__)

#define LOCKSTEP_FEATURE "cuRAND's Poisson and discrete distributions"
LOCKSTEP_CURAND_CALL(curandCreatePoissonDistribution, double mean, curandDiscreteDistribution_t* distribution);
LOCKSTEP_CURAND_CALL(curandDestroyDistribution, curandDiscreteDistribution_t distribution);
LOCKSTEP_CURAND_CALL(curandGeneratePoisson, curandGenerator_t generator, unsigned* out, size_t count, double mean);
LOCKSTEP_CURAND_CALL(curandGeneratePoissonMethod, curandGenerator_t generator, unsigned* out, size_t count, double mean,
                     curandMethod_t method);
LOCKSTEP_CURAND_CALL(curandGenerateBinomial, curandGenerator_t generator, unsigned* out, size_t count, unsigned trials,
                     double chance);
LOCKSTEP_CURAND_CALL(curandGenerateBinomialMethod, curandGenerator_t generator, unsigned* out, size_t count,
                     unsigned trials, double chance, curandMethod_t method);
#undef LOCKSTEP_FEATURE

#define LOCKSTEP_FEATURE "cuRAND's Sobol and Mersenne generators"
LOCKSTEP_CURAND_CALL(curandGenerateLongLong, curandGenerator_t generator, unsigned long long* out, size_t count);
LOCKSTEP_CURAND_CALL(curandSetQuasiRandomGeneratorDimensions, curandGenerator_t generator, unsigned dimensions);
LOCKSTEP_CURAND_CALL(curandGetDirectionVectors32, curandDirectionVectors32_t** vectors, curandDirectionVectorSet_t set);
LOCKSTEP_CURAND_CALL(curandGetDirectionVectors64, curandDirectionVectors64_t** vectors, curandDirectionVectorSet_t set);
LOCKSTEP_CURAND_CALL(curandGetScrambleConstants32, unsigned** constants);
LOCKSTEP_CURAND_CALL(curandGetScrambleConstants64, unsigned long long** constants);
#undef LOCKSTEP_FEATURE

#undef LOCKSTEP_CURAND_CALL

// NOLINTEND(modernize-use-using)
