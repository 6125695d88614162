// What kernels do with textures and surfaces. Compiles as C++11.
#pragma once

#include <type_traits>

#include <lockstep/cpu/api/textures.h>
#include <lockstep/cpu/vector_types.h>

LOCKSTEP_BOTH_SIDES_BEGIN

namespace lockstep::detail::cpu {

/// How a call names a place. `element` and `gather` are for textures only.
enum class geometry : unsigned { line, plane, box, cube, lines, planes, cubes, element, gather };

extern "C" {

/// Gives four words. `layer` is also the number of an `element`, and the channel of a `gather`. If there are
/// `gradients`, three along x and three along y, they choose the level.
void lockstep_device_fetch_texture(cudaTextureObject_t texture, geometry how, float x, float y, float z, int layer,
                                   float level, const float* gradients, void* words) noexcept;

/// `x` is in bytes, and `z` may be a layer or a face.
void lockstep_device_access_surface(cudaSurfaceObject_t surface, geometry how, int x, int y, int z,
                                    cudaSurfaceBoundaryMode outside, void* value, unsigned bytes,
                                    unsigned writes) noexcept;
}

template <class T, class = void>
struct channel_of {
  using type = T;
};

template <class T>
struct channel_of<T, decltype(void(T::x))> {
  using type = decltype(T::x);
};

template <class T>
T fetch(cudaTextureObject_t texture, geometry how, float3 at, int layer = 0, float level = 0,
        const float* gradients = nullptr) {
  using channel = typename channel_of<T>::type;
  static_assert(std::is_arithmetic<channel>::value && sizeof(channel) <= 4 && sizeof(T) != 3 * sizeof(channel),
                "a texture has 1, 2 or 4 channels of at most 32 bits");
  typename std::conditional<std::is_floating_point<channel>::value, float, unsigned>::type words[4];
  lockstep_device_fetch_texture(texture, how, at.x, at.y, at.z, layer, level, gradients, words);
  const channel channels[4] = {static_cast<channel>(words[0]), static_cast<channel>(words[1]),
                               static_cast<channel>(words[2]), static_cast<channel>(words[3])};
  T texel;
  __builtin_memcpy(&texel, channels, sizeof texel);
  return texel;
}

template <class T>
T fetch(cudaTextureObject_t texture, geometry how, float3 at, int layer, float3 along_x, float3 along_y) {
  const float gradients[] = {along_x.x, along_x.y, along_x.z, along_y.x, along_y.y, along_y.z};
  return fetch<T>(texture, how, at, layer, 0, gradients);
}

inline float3 in_space(float x) { return {x, 0, 0}; }
inline float3 in_space(float2 v) { return {v.x, v.y, 0}; }
inline float3 in_space(float4 v) { return {v.x, v.y, v.z}; }

}  // namespace lockstep::detail::cpu

inline namespace lockstep_cpu {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, types and lists

#define LOCKSTEP_LIST(...) __VA_ARGS__

/// Each call returns its texel, or stores it through its first argument.
#define LOCKSTEP_FETCH(name, how, parameters, ...)                                                        \
  template <class T>                                                                                      \
  T name(cudaTextureObject_t texture, LOCKSTEP_LIST parameters) {                                         \
    return lockstep::detail::cpu::fetch<T>(texture, lockstep::detail::cpu::geometry::how, __VA_ARGS__);   \
  }                                                                                                       \
  template <class T>                                                                                      \
  void name(T* texel, cudaTextureObject_t texture, LOCKSTEP_LIST parameters) {                            \
    *texel = lockstep::detail::cpu::fetch<T>(texture, lockstep::detail::cpu::geometry::how, __VA_ARGS__); \
  }

#define LOCKSTEP_FETCHES(name, how, parameters, Gradient, ...)                                                 \
  LOCKSTEP_FETCH(name, how, parameters, __VA_ARGS__)                                                           \
  LOCKSTEP_FETCH(name##Lod, how, (LOCKSTEP_LIST parameters, float level), __VA_ARGS__, level)                  \
  LOCKSTEP_FETCH(name##Grad, how, (LOCKSTEP_LIST parameters, Gradient along_x, Gradient along_y), __VA_ARGS__, \
                 lockstep::detail::cpu::in_space(along_x), lockstep::detail::cpu::in_space(along_y))

LOCKSTEP_FETCH(tex1Dfetch, element, (int x), float3{0, 0, 0}, x)
LOCKSTEP_FETCH(tex2Dgather, gather, (float x, float y, int channel = 0), float3{x, y, 0}, channel)
LOCKSTEP_FETCHES(tex1D, line, (float x), float, float3{x, 0, 0}, 0)
LOCKSTEP_FETCHES(tex2D, plane, (float x, float y), float2, float3{x, y, 0}, 0)
LOCKSTEP_FETCHES(tex3D, box, (float x, float y, float z), float4, float3{x, y, z}, 0)
LOCKSTEP_FETCHES(texCubemap, cube, (float x, float y, float z), float4, float3{x, y, z}, 0)
LOCKSTEP_FETCHES(tex1DLayered, lines, (float x, int layer), float, float3{x, 0, 0}, layer)
LOCKSTEP_FETCHES(tex2DLayered, planes, (float x, float y, int layer), float2, float3{x, y, 0}, layer)
LOCKSTEP_FETCHES(texCubemapLayered, cubes, (float x, float y, float z, int layer), float4, float3{x, y, z}, layer)

#define LOCKSTEP_SURFACE(name, how, parameters, ...)                                                                  \
  template <class T>                                                                                                  \
  void name##read(T* value, cudaSurfaceObject_t surface, LOCKSTEP_LIST parameters,                                    \
                  cudaSurfaceBoundaryMode outside = cudaBoundaryModeTrap) {                                           \
    T own;                                                                                                            \
    lockstep::detail::cpu::lockstep_device_access_surface(surface, lockstep::detail::cpu::geometry::how, __VA_ARGS__, \
                                                          outside, &own, sizeof own, 0);                              \
    *value = own;                                                                                                     \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  T name##read(cudaSurfaceObject_t surface, LOCKSTEP_LIST parameters,                                                 \
               cudaSurfaceBoundaryMode outside = cudaBoundaryModeTrap) {                                              \
    T value;                                                                                                          \
    lockstep::detail::cpu::lockstep_device_access_surface(surface, lockstep::detail::cpu::geometry::how, __VA_ARGS__, \
                                                          outside, &value, sizeof value, 0);                          \
    return value;                                                                                                     \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  void name##write(T value, cudaSurfaceObject_t surface, LOCKSTEP_LIST parameters,                                    \
                   cudaSurfaceBoundaryMode outside = cudaBoundaryModeTrap) {                                          \
    lockstep::detail::cpu::lockstep_device_access_surface(surface, lockstep::detail::cpu::geometry::how, __VA_ARGS__, \
                                                          outside, &value, sizeof value, 1);                          \
  }

LOCKSTEP_SURFACE(surf1D, line, (int x), x, 0, 0)
LOCKSTEP_SURFACE(surf2D, plane, (int x, int y), x, y, 0)
LOCKSTEP_SURFACE(surf3D, box, (int x, int y, int z), x, y, z)
LOCKSTEP_SURFACE(surf1DLayered, lines, (int x, int layer), x, 0, layer)
LOCKSTEP_SURFACE(surf2DLayered, planes, (int x, int y, int layer), x, y, layer)
LOCKSTEP_SURFACE(surfCubemap, cube, (int x, int y, int face), x, y, face)
LOCKSTEP_SURFACE(surfCubemapLayered, cubes, (int x, int y, int face), x, y, face)

// NOLINTEND(bugprone-macro-parentheses)

#undef LOCKSTEP_SURFACE
#undef LOCKSTEP_FETCHES
#undef LOCKSTEP_FETCH
#undef LOCKSTEP_LIST

}  // namespace lockstep_cpu

LOCKSTEP_BOTH_SIDES_END
