// The calls on arrays, textures and surfaces, in both APIs; and what kernels do with surfaces.
// Options: -lcuda
#include <cstring>

#include "driver.cuh"

const cudaChannelFormatDesc floats = cudaCreateChannelDesc<float>(), bytes4 = cudaCreateChannelDesc<uchar4>();
constexpr cudaMemcpyKind to_device = cudaMemcpyHostToDevice, to_host = cudaMemcpyDeviceToHost;

cudaArray_t array_of(cudaChannelFormatDesc format, cudaExtent extent, unsigned flags = 0) {
  cudaArray_t array = nullptr;
  MUST(cudaMalloc3DArray(&array, &format, extent, flags));
  return array;
}

cudaResourceDesc resource_of(cudaArray_t array) {
  cudaResourceDesc resource{};
  resource.res.array.array = array;
  return resource;
}

void describe(cudaArray_t array) {
  cudaChannelFormatDesc format;
  cudaExtent extent;
  unsigned flags = 0;
  MUST(cudaArrayGetInfo(&format, &extent, &flags, array));
  printf("%d %d %d %d of kind %d; %zu %zu %zu; flags %u\n", format.x, format.y, format.z, format.w, format.f,
         extent.width, extent.height, extent.depth, flags);
}

void limits() {
  for (int code = 21; code < 106; ++code) {
    if (code > 29 && code != 42 && code != 43 && (code < 45 || code > 47) && (code < 51 || code > 74) && code != 77)
      continue;
    int value = 0;
    cudaDeviceGetAttribute(&value, static_cast<cudaDeviceAttr>(code), 0);
    printf("%d=%d ", code, value);
  }
  size_t width = 0;
  SHOW(cudaDeviceGetTexture1DLinearMaxWidth(&width, &floats, 0));
  VALUE(width);
}

void allocations() {
  cudaArray_t array = nullptr;
  for (const cudaExtent extent : {cudaExtent{0, 0, 0},
                                  {4, 0, 0},
                                  {0, 4, 0},
                                  {4, 0, 6},
                                  {4, 4, 0},
                                  {4, 4, 6},
                                  {4, 4, 12},
                                  {4, 5, 6},
                                  {4, 4, 2049},
                                  {32769, 0, 0},
                                  {131073, 0, 0},
                                  {4, 65537, 0},
                                  {16385, 1, 1}}) {
    printf("%zu %zu %zu:", extent.width, extent.height, extent.depth);
    for (const unsigned flags : {0, 1, 2, 4, 5, 8, 9, 0x1000}) {
      const cudaError_t status = cudaMalloc3DArray(&array, &floats, extent, flags);
      printf(" %d", status);
      if (status == cudaSuccess) MUST(cudaFreeArray(array));
    }
    printf("\n");
  }
  for (const cudaChannelFormatDesc format : {cudaChannelFormatDesc{8, 8, 8, 0, cudaChannelFormatKindUnsigned},
                                             {8, 16, 0, 0, cudaChannelFormatKindUnsigned},
                                             {8, 0, 0, 0, cudaChannelFormatKindFloat},
                                             {64, 0, 0, 0, cudaChannelFormatKindFloat},
                                             {32, 0, 0, 0, cudaChannelFormatKindNone},
                                             {8, 0, 0, 0, cudaChannelFormatKindSignedNormalized16X2}})
    printf("%d ", cudaMallocArray(&array, &format, 4, 4));
  SHOW(cudaMallocArray(nullptr, &floats, 4));
  SHOW(cudaMallocArray(&array, nullptr, 4));
  SHOW(cudaMallocArray(&array, &floats, 4, 4, cudaArrayLayered));
  SHOW(cudaFreeArray(nullptr));
  describe(array_of(cudaCreateChannelDescHalf2(), {5, 0, 3}, cudaArrayLayered));
  describe(array_of(cudaCreateChannelDesc<cudaChannelFormatKindSignedNormalized16X2>(), {5, 0, 0}));

  cudaMipmappedArray_t mipmap = nullptr;
  for (const unsigned flags : {0, cudaArrayLayered}) {
    SHOW(cudaMallocMipmappedArray(&mipmap, &bytes4, {20, 3, 9}, 100, flags));
    for (unsigned level = 0; cudaGetMipmappedArrayLevel(&array, mipmap, level) == cudaSuccess; ++level) describe(array);
    SHOW(cudaGetLastError());
    SHOW(cudaFreeMipmappedArray(mipmap));
  }
  SHOW(cudaMallocMipmappedArray(&mipmap, &bytes4, {20, 3, 0}, 0));
}

void copies() {
  const cudaArray_t array = array_of(bytes4, {6, 4, 0}), other = array_of(bytes4, {6, 4, 0});
  unsigned in[64], out[24];
  for (unsigned i = 0; i < 64; ++i) in[i] = i;
  const auto show = [&](cudaArray_t which) {
    MUST(cudaMemcpy2DFromArray(out, 24, which, 0, 0, 24, 4, to_host));
    for (const unsigned value : out) printf(" %u", value);
    printf("\n");
  };
  SHOW(cudaMemcpy2DToArray(array, 0, 0, in, 32, 24, 4, to_device));
  SHOW(cudaMemcpy2DToArray(other, 0, 0, in + 40, 24, 24, 4, cudaMemcpyDefault));
  SHOW(cudaMemcpy2DToArrayAsync(array, 8, 1, in + 50, 8, 8, 2, to_device));
  show(array);
  SHOW(cudaMemcpy2DArrayToArray(other, 4, 2, array, 8, 0, 12, 2));
  show(other);
  SHOW(cudaMemcpyToArray(array, 12, 1, in + 20, 44, to_device));
  SHOW(cudaMemcpyArrayToArray(other, 4, 0, array, 16, 1, 36));
  show(array), show(other);
  SHOW(cudaMemcpyFromArray(out, array, 20, 0, 32, to_host));
  VALUE(out[0] * 100 + out[7]);
  SHOW(cudaMemcpy2DToArray(array, 4, 0, in, 32, 24, 4, to_device));
  SHOW(cudaMemcpy2DToArray(array, 0, 1, in, 32, 24, 4, to_device));
  SHOW(cudaMemcpy2DToArray(array, 0, 0, in, 16, 24, 4, to_device));
  SHOW(cudaMemcpy2DToArray(array, 0, 0, in, 32, 24, 4, to_host));
  SHOW(cudaMemcpy2DToArray(array, 0, 0, in, 32, 0, 4, to_device));
  SHOW(cudaMemcpy2DToArray(array, 2, 0, in, 32, 8, 1, to_device));
  SHOW(cudaMemcpy2DToArray(array, 0, 0, in, 32, 6, 1, to_device));
  SHOW(cudaMemcpy2DToArray(nullptr, 0, 0, in, 32, 24, 4, to_device));
  SHOW(cudaMemcpy2DFromArray(out, 24, array, 0, 0, 24, 4, to_device));
  SHOW(cudaMemcpyToArray(array, 12, 3, in, 16, to_device));

  cudaMemcpy3DParms copy{};
  copy.srcPtr = {in, 16, 4, 4};
  copy.dstArray = array_of(bytes4, {4, 4, 4});
  copy.extent = {4, 4, 4};
  copy.kind = cudaMemcpyDefault;
  SHOW(cudaMemcpy3D(&copy));
  cudaMemcpy3DParms back{copy.dstArray, {1, 2, 1}, {}, nullptr, {1, 0, 0}, {out, 16, 4, 2}, {2, 2, 3}, to_host};
  memset(out, 0, sizeof out);
  SHOW(cudaMemcpy3D(&back));
  for (const unsigned value : out) printf("%u ", value);
  back.srcPos.z = 2;
  SHOW(cudaMemcpy3D(&back));
  copy.dstPtr = copy.srcPtr;
  SHOW(cudaMemcpy3D(&copy));

  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaGraphNode_t node;
  copy = {other, {}, {}, array, {1, 1, 0}, {}, {2, 3, 1}, cudaMemcpyDeviceToDevice};
  MUST(cudaGraphCreate(&graph, 0));
  SHOW(cudaGraphAddMemcpyNode(&node, graph, nullptr, 0, &copy));
  SHOW(cudaGraphMemcpyNodeGetParams(node, &back));
  VALUE(back.dstArray == array && back.extent.width == 2);
  MUST(cudaGraphInstantiate(&executable, graph, 0));
  MUST(cudaGraphLaunch(executable, nullptr));
  show(array);
}

__global__ void fetch(cudaTextureObject_t texture, float* out) { *out = tex2DLayeredLod<float>(texture, 0, 0, 0, 0); }

void objects() {
  cudaTextureObject_t texture = 0;
  cudaTextureDesc sampling{};
  cudaResourceDesc resource = resource_of(array_of(bytes4, {4, 4, 0}));
  cudaResourceViewDesc view{};
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  VALUE(texture != 0 && texture >> 32 == 0);
  SHOW(cudaGetTextureObjectResourceViewDesc(&view, texture));
  SHOW(cudaGetTextureObjectTextureDesc(&sampling, texture));
  VALUE(sampling.addressMode[0]);
  cudaResourceDesc seen{};
  SHOW(cudaGetTextureObjectResourceDesc(&seen, texture));
  VALUE(seen.res.array.array == resource.res.array.array);
  SHOW(cudaDestroyTextureObject(texture));
  SHOW(cudaDestroyTextureObject(0));
  SHOW(cudaCreateTextureObject(&texture, &resource, nullptr, nullptr));
  SHOW(cudaCreateTextureObject(&texture, nullptr, &sampling, nullptr));
  cudaSurfaceObject_t surface = 0;
  SHOW(cudaCreateSurfaceObject(&surface, &resource));
  SHOW(cudaGetSurfaceObjectResourceDesc(&seen, surface));
  SHOW(cudaDestroySurfaceObject(surface));
  SHOW(cudaDestroySurfaceObject(0));
  resource.res.array.array = nullptr;
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  const results<float> memory(1024);
  resource.resType = cudaResourceTypeLinear;
  for (const size_t offset : {0, 1, 8, 64, 128}) {
    resource.res.linear = {memory.data() + offset, floats, 64};
    printf("%d ", cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  }
  for (const size_t bytes : {size_t{0}, size_t{6}, size_t{8192}, size_t{1} << 40}) {
    resource.res.linear = {memory.data(), floats, bytes};
    printf("%d ", cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  }
  resource.res.linear = {nullptr, floats, 64};
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  SHOW(cudaCreateSurfaceObject(&surface, &resource));
  resource.resType = cudaResourceTypePitch2D;
  for (const size_t pitch : {32, 48, 64}) {
    resource.res.pitch2D = {memory.data(), floats, 12, 4, pitch};
    printf("%d ", cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  }
  resource.res.pitch2D.devPtr = memory.data() + 8;
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  // A view of one level and layer, whose bytes it reads as floats.
  resource.resType = cudaResourceTypeMipmappedArray;
  MUST(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &bytes4, {2, 2, 3}, 2, cudaArrayLayered));
  float values[] = {1, 2, 3};
  cudaMemcpy3DParms copy{nullptr, {}, {values, 4, 1, 1}, nullptr, {}, {}, {1, 1, 3}, to_device};
  MUST(cudaGetMipmappedArrayLevel(&copy.dstArray, resource.res.mipmap.mipmap, 1));
  MUST(cudaMemcpy3D(&copy));
  view = {cudaResViewFormatFloat1, 2, 2, 3, 1, 1, 2, 2, {}};
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, &view));
  fetch<<<1, 1>>>(texture, memory.data());
  VALUE(memory.read()[0]);
  view.format = cudaResViewFormatFloat2;
  SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, &view));
}

struct surfaces {
  cudaSurfaceObject_t line, plane, box, lines, planes, cube, cubes;
};

/// Each thread has a place, and some of those are outside.
template <cudaSurfaceBoundaryMode Mode>
__global__ void write_and_read(surfaces all, bool writes, unsigned* out) {
  const int x = 4 * (static_cast<int>(threadIdx.x) - 1), y = static_cast<int>(threadIdx.y) - 1;
  const int z = static_cast<int>(threadIdx.z) - 1;
  const unsigned own = threadIdx.x + 5 * (threadIdx.y + 5 * threadIdx.z);
  if (writes) {
    if (y == 0 && z == 0) surf1Dwrite(own, all.line, x, Mode);
    if (z == 0) surf2Dwrite(own, all.plane, x, y, Mode);
    surf3Dwrite(own, all.box, x, y, z, Mode);
    if (z == 0) surf1DLayeredwrite(own, all.lines, x, y, Mode);
    surf2DLayeredwrite(own, all.planes, x, y, z, Mode);
    surfCubemapwrite(own, all.cube, x, y, z, Mode);
    surfCubemapLayeredwrite(own, all.cubes, x, y, z, Mode);
    return;
  }
  out[own] = surf1Dread<unsigned>(all.line, x, Mode);
  surf2Dread(out + 400 + own, all.plane, x, y, Mode);
  out[800 + own] = surf3Dread<unsigned>(all.box, x, y, z, Mode);
  out[1200 + own] = surf1DLayeredread<unsigned>(all.lines, x, y, Mode);
  out[1600 + own] = surf2DLayeredread<unsigned>(all.planes, x, y, z, Mode);
  out[2000 + own] = surfCubemapread<unsigned>(all.cube, x, y, z, Mode);
  out[2400 + own] = surfCubemapLayeredread<unsigned>(all.cubes, x, y, z, Mode);
}

__global__ void read_parts(cudaSurfaceObject_t plane, unsigned* out) {
  surf2Dwrite(make_uchar2(7, 9), plane, 6, 1);
  surf2Dwrite(make_float2(1, 2), plane, 0, 2, cudaBoundaryModeClamp);
  surf2Dwrite(make_ushort2(5, 6), plane, 40, 40, cudaBoundaryModeClamp);
  __threadfence();
  out[0] = surf2Dread<unsigned char>(plane, 7, 1);
  out[1] = surf2Dread<uint2>(plane, 0, 2).y;
  out[2] = surf2Dread<uint2>(plane, 8, 2, cudaBoundaryModeZero).x;
  out[3] = surf2Dread<uint2>(plane, 8, 2, cudaBoundaryModeClamp).x;
  out[4] = surf2Dread<unsigned short>(plane, 100, 2, cudaBoundaryModeClamp);
}

cudaSurfaceObject_t surface_of(cudaExtent extent, unsigned flags = 0) {
  const cudaResourceDesc resource = resource_of(array_of(bytes4, extent, flags | cudaArraySurfaceLoadStore));
  cudaSurfaceObject_t surface = 0;
  MUST(cudaCreateSurfaceObject(&surface, &resource));
  return surface;
}

void use_surfaces() {
  const surfaces all{surface_of({3, 0, 0}),
                     surface_of({3, 3, 0}),
                     surface_of({3, 3, 3}),
                     surface_of({3, 0, 3}, cudaArrayLayered),
                     surface_of({3, 3, 3}, cudaArrayLayered),
                     surface_of({3, 3, 6}, cudaArrayCubemap),
                     surface_of({3, 3, 12}, cudaArrayCubemap | cudaArrayLayered)};
  const dim3 places(5, 5, 14);
  const results<unsigned> out(2800);
  write_and_read<cudaBoundaryModeZero><<<1, places>>>(all, true, nullptr);
  for (const auto read : {write_and_read<cudaBoundaryModeZero>, write_and_read<cudaBoundaryModeClamp>}) {
    read<<<1, places>>>(all, false, out.data());
    const std::vector<unsigned> values = out.read();
    for (int which = 0; which < 7; ++which) {
      for (const int place : {30, 31, 34, 26, 46, 6, 56, 106, 181, 331}) printf("%u ", values[400 * which + place]);
      printf("\n");
    }
    out.print_hash("surfaces");
  }
  const results<unsigned> parts(5);
  read_parts<<<1, 1>>>(all.plane, parts.data());
  parts.print("parts");
}

__global__ void read_at(cudaSurfaceObject_t plane, int x, unsigned* out) { *out = surf2Dread<unsigned>(plane, x, 0); }

template <int X>
void fault_at() {
  const results<unsigned> out(1);
  read_at<<<1, 1>>>(surface_of({3, 3, 0}), X, out.data());
  SHOW(cudaDeviceSynchronize());
}

__global__ void fetch_plain(cudaTextureObject_t texture, float4* out) { *out = tex2D<float4>(texture, 1.5f, 0.5f); }

void through_driver() {
  use_primary_context();
  CUarray array = nullptr;
  CUDA_ARRAY_DESCRIPTOR shape{3, 2, CU_AD_FORMAT_UNSIGNED_INT8, 3};
  SHOW(cuArrayCreate(&array, &shape));
  shape.NumChannels = 4;
  SHOW(cuArrayCreate(&array, &shape));
  describe(reinterpret_cast<cudaArray_t>(array));
  CUDA_ARRAY3D_DESCRIPTOR whole{};
  SHOW(cuArray3DGetDescriptor(&whole, array));
  VALUE(whole.Width * 1000 + whole.Depth * 100 + whole.Format * 10 + whole.NumChannels);
  unsigned char texels[24];
  for (int i = 0; i < 24; ++i) texels[i] = 17 * i;
  CUDA_MEMCPY2D copy{};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST, copy.srcHost = texels, copy.srcPitch = 12;
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY, copy.dstArray = array;
  copy.WidthInBytes = 12, copy.Height = 2;
  SHOW(cuMemcpy2D(&copy));
  copy.dstXInBytes = 4;
  SHOW(cuMemcpy2D(&copy));

  CUDA_RESOURCE_DESC resource{};
  resource.res.array.hArray = array;
  CUDA_TEXTURE_DESC sampling{};
  const results<float4> out(1);
  for (const unsigned flags : {0, CU_TRSF_READ_AS_INTEGER}) {
    CUtexObject texture = 0;
    sampling.flags = flags;
    SHOW(cuTexObjectCreate(&texture, &resource, &sampling, nullptr));
    fetch_plain<<<1, 1>>>(texture, out.data());
    printf("%a\n", out.read()[0].y);
    SHOW(cuTexObjectGetTextureDesc(&sampling, texture));
    VALUE(sampling.flags);
    SHOW(cuTexObjectDestroy(texture));
  }
  SHOW(cuArrayDestroy(array));

  shape = {8, 0, CU_AD_FORMAT_SIGNED_INT16, 1};
  SHOW(cuArrayCreate(&array, &shape));
  SHOW(cuMemcpyHtoA(array, 0, texels, 16));
  SHOW(cuMemcpyAtoA(array, 0, array, 8, 4));
  SHOW(cuMemcpyAtoH(texels, array, 2, 6));
  VALUE(texels[0] * 1000 + texels[5]);
  SHOW(cuMemcpyAtoH(texels, array, 12, 6));
}

int main() {
  apart("limits", limits);
  apart("allocations", allocations);
  apart("copies", copies);
  apart("objects", objects);
  apart("surfaces", use_surfaces);
  apart("outside a surface", fault_at<12>);
  apart("between its elements", fault_at<2>);
  apart("the driver", through_driver);
}
