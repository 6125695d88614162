// The driver's arrays, textures and surfaces, which are the runtime's.
#include <bit>
#include <cstring>
#include <tuple>

#include "frames.hpp"
#include "textures/arrays.hpp"

using namespace lockstep::detail::cpu;

namespace {

struct format_name {
  CUarray_format name;
  int bits;
  cudaChannelFormatKind kind;
};

constexpr format_name plain_formats[] = {{CU_AD_FORMAT_UNSIGNED_INT8, 8, cudaChannelFormatKindUnsigned},
                                         {CU_AD_FORMAT_UNSIGNED_INT16, 16, cudaChannelFormatKindUnsigned},
                                         {CU_AD_FORMAT_UNSIGNED_INT32, 32, cudaChannelFormatKindUnsigned},
                                         {CU_AD_FORMAT_SIGNED_INT8, 8, cudaChannelFormatKindSigned},
                                         {CU_AD_FORMAT_SIGNED_INT16, 16, cudaChannelFormatKindSigned},
                                         {CU_AD_FORMAT_SIGNED_INT32, 32, cudaChannelFormatKindSigned},
                                         {CU_AD_FORMAT_HALF, 16, cudaChannelFormatKindFloat},
                                         {CU_AD_FORMAT_FLOAT, 32, cudaChannelFormatKindFloat}};

/// The normalised formats have one order in both APIs.
constexpr int normalised_shift = int{CU_AD_FORMAT_UNORM_INT8X1} - cudaChannelFormatKindUnsignedNormalized8X1;

/// Any other format becomes one that the runtime lacks.
cudaChannelFormatDesc channels_of(CUarray_format format, unsigned count) {
  format_name found{format, 8, cudaChannelFormatKindNV12};
  if (const auto* const plain = std::ranges::find(plain_formats, format, &format_name::name);
      plain != std::end(plain_formats))
    found = *plain;
  if (format >= CU_AD_FORMAT_UNORM_INT8X1 && format <= CU_AD_FORMAT_SNORM_INT16X4)
    found = {format, 8 << (format - CU_AD_FORMAT_UNORM_INT8X1) / 3 % 2,
             static_cast<cudaChannelFormatKind>(format - normalised_shift)};
  const auto bits = [&](unsigned channel) { return channel < count && count <= 4 ? found.bits : 0; };
  return {bits(0), bits(1), bits(2), bits(3), found.kind};
}

void name_channels(const cudaChannelFormatDesc& channels, CUarray_format& format, unsigned& count) {
  const auto* const plain = std::ranges::find_if(
      plain_formats, [&](const format_name& each) { return each.bits == channels.x && each.kind == channels.f; });
  format = plain != std::end(plain_formats) ? plain->name : static_cast<CUarray_format>(channels.f + normalised_shift);
  count = channels.y == 0 ? 1 : channels.z == 0 ? 2 : 4;
}

cudaArray_t runtimes(CUarray array) { return reinterpret_cast<cudaArray_t>(array); }

/// The driver has no statuses of its own for a bad format.
template <class Call>
CUresult array_call(Call call) {
  return context_call([&] {
    const cudaError_t status = call();
    return status == cudaErrorInvalidChannelDescriptor || status == cudaErrorInvalidFilterSetting ||
                   status == cudaErrorInvalidNormSetting
               ? cudaErrorInvalidValue
               : status;
  });
}

cudaResourceDesc resource_of(const CUDA_RESOURCE_DESC& given) {
  auto made = std::bit_cast<cudaResourceDesc>(given);  // Right for arrays.
  const auto& linear = given.res.linear;
  const auto& pitched = given.res.pitch2D;
  if (given.resType == CU_RESOURCE_TYPE_LINEAR)
    made.res.linear = {as_pointer(linear.devPtr), channels_of(linear.format, linear.numChannels), linear.sizeInBytes};
  if (given.resType == CU_RESOURCE_TYPE_PITCH2D)
    made.res.pitch2D = {as_pointer(pitched.devPtr), channels_of(pitched.format, pitched.numChannels), pitched.width,
                        pitched.height, pitched.pitchInBytes};
  return made;
}

CUresult describe_resource(CUDA_RESOURCE_DESC* out, unsigned long long object,
                           decltype(cudaGetTextureObjectResourceDesc) get) {
  return context_call([&] {
    cudaResourceDesc known{};
    if (const cudaError_t refusal = get(&known, object)) return refusal;
    auto made = std::bit_cast<CUDA_RESOURCE_DESC>(known);
    if (known.resType >= cudaResourceTypeLinear)
      name_channels(known.res.linear.desc, made.res.linear.format, made.res.linear.numChannels);
    if (known.resType == cudaResourceTypeLinear) made.res.linear.sizeInBytes = known.res.linear.sizeInBytes;
    if (const auto& from = known.res.pitch2D; known.resType == cudaResourceTypePitch2D)
      std::tie(made.res.pitch2D.width, made.res.pitch2D.height, made.res.pitch2D.pitchInBytes) =
          std::tie(from.width, from.height, from.pitchInBytes);
    return answer(out, made);
  });
}

/// The members that the two descriptions of sampling share.
template <class To, class From>
To same_sampling(const From& from) {
  To to{};
  std::memcpy(&to.addressMode, &from.addressMode, sizeof to.addressMode);
  std::memcpy(&to.borderColor, &from.borderColor, sizeof to.borderColor);
  to.filterMode = static_cast<decltype(to.filterMode)>(from.filterMode);
  to.mipmapFilterMode = static_cast<decltype(to.filterMode)>(from.mipmapFilterMode);
  to.maxAnisotropy = from.maxAnisotropy;
  to.mipmapLevelBias = from.mipmapLevelBias;
  to.minMipmapLevelClamp = from.minMipmapLevelClamp;
  to.maxMipmapLevelClamp = from.maxMipmapLevelClamp;
  return to;
}

constexpr std::pair<unsigned, int cudaTextureDesc::*> sampling_flags[] = {
    {CU_TRSF_NORMALIZED_COORDINATES, &cudaTextureDesc::normalizedCoords},
    {CU_TRSF_SRGB, &cudaTextureDesc::sRGB},
    {CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION, &cudaTextureDesc::disableTrilinearOptimization},
    {CU_TRSF_SEAMLESS_CUBEMAP, &cudaTextureDesc::seamlessCubemap}};

}  // namespace

extern "C" {

CUresult cuArray3DCreate(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR* shape) {
  return array_call([&] {
    if (shape == nullptr) return cudaErrorInvalidValue;
    const cudaChannelFormatDesc channels = channels_of(shape->Format, shape->NumChannels);
    return cudaMalloc3DArray(reinterpret_cast<cudaArray_t*>(array), &channels,
                             {shape->Width, shape->Height, shape->Depth}, shape->Flags);
  });
}

CUresult cuArrayCreate(CUarray* array, const CUDA_ARRAY_DESCRIPTOR* shape) {
  if (shape == nullptr) return cuArray3DCreate(array, nullptr);
  const CUDA_ARRAY3D_DESCRIPTOR whole{shape->Width, shape->Height, 0, shape->Format, shape->NumChannels, 0};
  return cuArray3DCreate(array, &whole);
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR* shape, CUarray array) {
  return context_call([&] {
    cudaArray found{};
    if (const cudaError_t refusal = find_array(runtimes(array), found)) return refusal;
    CUDA_ARRAY3D_DESCRIPTOR made{found.extent.width, found.extent.height, found.extent.depth, {}, 0, found.flags};
    name_channels(found.description, made.Format, made.NumChannels);
    return answer(shape, made);
  });
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR* shape, CUarray array) {
  CUDA_ARRAY3D_DESCRIPTOR whole{};
  if (const CUresult refusal = cuArray3DGetDescriptor(&whole, array)) return refusal;
  return as_result(whole.Depth != 0 ? cudaErrorInvalidValue
                                    : answer(shape, CUDA_ARRAY_DESCRIPTOR{whole.Width, whole.Height, whole.Format,
                                                                          whole.NumChannels}));
}

CUresult cuArrayDestroy(CUarray array) {
  return context_call(
      [&] { return array == nullptr ? cudaErrorInvalidResourceHandle : cudaFreeArray(runtimes(array)); });
}

CUresult cuMipmappedArrayCreate(CUmipmappedArray* mipmap, const CUDA_ARRAY3D_DESCRIPTOR* shape, unsigned levels) {
  return array_call([&] {
    if (shape == nullptr) return cudaErrorInvalidValue;
    const cudaChannelFormatDesc channels = channels_of(shape->Format, shape->NumChannels);
    return cudaMallocMipmappedArray(reinterpret_cast<cudaMipmappedArray_t*>(mipmap), &channels,
                                    {shape->Width, shape->Height, shape->Depth}, levels, shape->Flags);
  });
}

CUresult cuMipmappedArrayGetLevel(CUarray* array, CUmipmappedArray mipmap, unsigned level) {
  return context_call([&] {
    return cudaGetMipmappedArrayLevel(reinterpret_cast<cudaArray_t*>(array),
                                      reinterpret_cast<cudaMipmappedArray_t>(mipmap), level);
  });
}

CUresult cuMipmappedArrayDestroy(CUmipmappedArray mipmap) {
  return context_call([&] { return cudaFreeMipmappedArray(reinterpret_cast<cudaMipmappedArray_t>(mipmap)); });
}

CUresult cuDeviceGetTexture1DLinearMaxWidth(size_t* width, CUarray_format format, unsigned count, CUdevice device) {
  const cudaChannelFormatDesc channels = channels_of(format, count);
  return driver_call([&] { return cudaDeviceGetTexture1DLinearMaxWidth(width, &channels, device); });
}

CUresult cuMemcpyDtoA(CUarray to, size_t x, CUdeviceptr from, size_t bytes) {
  return context_call([&] {
    return cudaMemcpy2DToArray(runtimes(to), x, 0, as_pointer(from), bytes, bytes, 1, cudaMemcpyDeviceToDevice);
  });
}

CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t x, size_t bytes) {
  return context_call([&] {
    return cudaMemcpy2DFromArray(as_pointer(to), bytes, runtimes(from), x, 0, bytes, 1, cudaMemcpyDeviceToDevice);
  });
}

CUresult cuMemcpyHtoA(CUarray to, size_t x, const void* from, size_t bytes) {
  return context_call(
      [&] { return cudaMemcpy2DToArray(runtimes(to), x, 0, from, bytes, bytes, 1, cudaMemcpyHostToDevice); });
}

CUresult cuMemcpyAtoH(void* to, CUarray from, size_t x, size_t bytes) {
  return context_call(
      [&] { return cudaMemcpy2DFromArray(to, bytes, runtimes(from), x, 0, bytes, 1, cudaMemcpyDeviceToHost); });
}

CUresult cuMemcpyAtoA(CUarray to, size_t to_x, CUarray from, size_t from_x, size_t bytes) {
  return context_call(
      [&] { return cudaMemcpy2DArrayToArray(runtimes(to), to_x, 0, runtimes(from), from_x, 0, bytes, 1); });
}

CUresult cuMemcpyHtoAAsync(CUarray to, size_t x, const void* from, size_t bytes, CUstream stream) {
  return call_for(stream, [&] {
    return cudaMemcpy2DToArrayAsync(runtimes(to), x, 0, from, bytes, bytes, 1, cudaMemcpyHostToDevice, stream);
  });
}

CUresult cuMemcpyAtoHAsync(void* to, CUarray from, size_t x, size_t bytes, CUstream stream) {
  return call_for(stream, [&] {
    return cudaMemcpy2DFromArrayAsync(to, bytes, runtimes(from), x, 0, bytes, 1, cudaMemcpyDeviceToHost, stream);
  });
}

// The driver reads as fractions whatever can be, unless it is told not to.
CUresult cuTexObjectCreate(CUtexObject* texture, const CUDA_RESOURCE_DESC* resource, const CUDA_TEXTURE_DESC* sampling,
                           const CUDA_RESOURCE_VIEW_DESC* view) {
  return array_call([&] {
    if (resource == nullptr || sampling == nullptr) return cudaErrorInvalidValue;
    const cudaResourceDesc memory = resource_of(*resource);
    auto how = same_sampling<cudaTextureDesc>(*sampling);
    for (const auto& [flag, member] : sampling_flags) how.*member = (sampling->flags & flag) != 0 ? 1 : 0;
    const auto create = [&](cudaTextureReadMode mode) {
      how.readMode = mode;
      return cudaCreateTextureObject(texture, &memory, &how, same_as<const cudaResourceViewDesc>(view));
    };
    const cudaError_t status = (sampling->flags & CU_TRSF_READ_AS_INTEGER) != 0 ? cudaErrorInvalidNormSetting
                                                                                : create(cudaReadModeNormalizedFloat);
    return status == cudaErrorInvalidNormSetting ? create(cudaReadModeElementType) : status;
  });
}

CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC* sampling, CUtexObject texture) {
  return context_call([&] {
    cudaTextureDesc known{};
    if (const cudaError_t refusal = cudaGetTextureObjectTextureDesc(&known, texture)) return refusal;
    auto made = same_sampling<CUDA_TEXTURE_DESC>(known);
    made.flags = known.readMode == cudaReadModeElementType ? CU_TRSF_READ_AS_INTEGER : 0;
    for (const auto& [flag, member] : sampling_flags) made.flags |= known.*member != 0 ? flag : 0;
    return answer(sampling, made);
  });
}

CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUtexObject texture) {
  return describe_resource(resource, texture, cudaGetTextureObjectResourceDesc);
}

CUresult cuTexObjectGetResourceViewDesc(CUDA_RESOURCE_VIEW_DESC* view, CUtexObject texture) {
  return context_call(
      [&] { return cudaGetTextureObjectResourceViewDesc(same_as<cudaResourceViewDesc>(view), texture); });
}

CUresult cuTexObjectDestroy(CUtexObject texture) {
  return context_call([&] { return cudaDestroyTextureObject(texture); });
}

CUresult cuSurfObjectCreate(CUsurfObject* surface, const CUDA_RESOURCE_DESC* resource) {
  return context_call([&] {
    if (resource == nullptr) return cudaErrorInvalidValue;
    const cudaResourceDesc memory = resource_of(*resource);
    return cudaCreateSurfaceObject(surface, &memory);
  });
}

CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUsurfObject surface) {
  return describe_resource(resource, surface, cudaGetSurfaceObjectResourceDesc);
}

CUresult cuSurfObjectDestroy(CUsurfObject surface) {
  return context_call([&] { return cudaDestroySurfaceObject(surface); });
}

}  // extern "C"
