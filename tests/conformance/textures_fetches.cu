// Fetches at seeded places from seeded textures of each shape and format, in each mode, with a hash for each.
#include <cmath>

#include "number_cases.cuh"

enum class shape { line, plane, box, lines, planes, cube, cubes, pitched, linear, gather };

constexpr int samples = 1024;

FILE* every_case;

struct place {
  float x, y, z, level;
  int layer;
};

/// With no level, it takes the call that has none.
__global__ void fetch(cudaTextureObject_t texture, shape kind, const place* places, uint4* out) {
  const auto [x, y, z, level, layer] = places[blockIdx.x * blockDim.x + threadIdx.x];
  uint4& own = out[blockIdx.x * blockDim.x + threadIdx.x];
  switch (kind) {
    case shape::line:
      return void(own = level == 0 ? tex1D<uint4>(texture, x) : tex1DLod<uint4>(texture, x, level));
    case shape::box:
      return void(own = tex3D<uint4>(texture, x, y, z));
    case shape::lines:
      return tex1DLayered(&own, texture, x, layer);
    case shape::planes:
      return tex2DLayeredLod(&own, texture, x, y, layer, level);
    case shape::cube:
      return void(own = texCubemap<uint4>(texture, x, y, z));
    case shape::cubes:
      return void(own = texCubemapLayeredLod<uint4>(texture, x, y, z, layer, level));
    case shape::linear:
      return void(own = tex1Dfetch<uint4>(texture, layer * 37));
    case shape::gather:
      return void(own = tex2Dgather<uint4>(texture, x, y, layer & 3));
    default:
      own = level == 0 ? tex2D<uint4>(texture, x, y) : tex2DLod<uint4>(texture, x, y, level);
  }
}

struct texture_case {
  shape kind;
  cudaExtent extent;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float2>();
  character texels = spread;
  unsigned levels = 0;

  [[nodiscard]] size_t texel_bytes() const { return (format.x + format.y + format.z + format.w) / 8; }

  [[nodiscard]] std::vector<char> draw(size_t count) const {
    std::vector<char> bytes(count * texel_bytes());
    const number_format numbers{format.x, format.f != cudaChannelFormatKindFloat ? 0 : format.x == 16 ? 5 : 8};
    draw_numbers(bytes.data(), bytes.size(), numbers, texels, true, count);
    return bytes;
  }

  void fill(cudaArray_t array) const {
    cudaExtent size;
    MUST(cudaArrayGetInfo(nullptr, &size, nullptr, array));
    size = {size.width, size.height + (size.height == 0), size.depth + (size.depth == 0)};
    std::vector<char> bytes = draw(size.width * size.height * size.depth);
    const cudaMemcpy3DParms copy{nullptr,
                                 {},
                                 {bytes.data(), size.width * texel_bytes(), size.width, size.height},
                                 array,
                                 {},
                                 {},
                                 size,
                                 cudaMemcpyHostToDevice};
    MUST(cudaMemcpy3D(&copy));
  }

  [[nodiscard]] cudaResourceDesc resource() const {
    cudaResourceDesc made{};
    const unsigned flags =
        (kind == shape::lines || kind == shape::planes || kind == shape::cubes ? cudaArrayLayered : 0) |
        (kind == shape::cube || kind == shape::cubes ? cudaArrayCubemap : 0) |
        (kind == shape::gather ? cudaArrayTextureGather : 0);
    if (kind == shape::pitched || kind == shape::linear) {
      const std::vector<char> bytes = draw(64 * extent.height);
      void* memory = nullptr;
      MUST(cudaMalloc(&memory, bytes.size()));
      MUST(cudaMemcpy(memory, bytes.data(), bytes.size(), cudaMemcpyHostToDevice));
      made.resType = kind == shape::linear ? cudaResourceTypeLinear : cudaResourceTypePitch2D;
      if (kind == shape::linear) made.res.linear = {memory, format, bytes.size()};
      if (kind == shape::pitched) made.res.pitch2D = {memory, format, extent.width, extent.height, 64 * texel_bytes()};
    } else if (levels == 0) {
      MUST(cudaMalloc3DArray(&made.res.array.array, &format, extent, flags));
      fill(made.res.array.array);
    } else {
      made.resType = cudaResourceTypeMipmappedArray;
      MUST(cudaMallocMipmappedArray(&made.res.mipmap.mipmap, &format, extent, levels, flags));
      cudaArray_t array = nullptr;
      for (unsigned level = 0; level < levels; ++level)
        MUST(cudaGetMipmappedArrayLevel(&array, made.res.mipmap.mipmap, level)), fill(array);
    }
    return made;
  }

  /// Inside and around the texture; a few are on texels' edges, or no numbers.
  [[nodiscard]] std::vector<place> places(bool normalised) const {
    std::vector<place> all;
    for (int i = 0; i < samples; ++i) {
      const auto along = [&](int axis, size_t size) {
        const float part = static_cast<float>(mixed(5 * i + axis) >> 40) * 0x1p-22F - 1.5F;
        if (kind == shape::cube || kind == shape::cubes) return part - 0.5F;
        const float odd[] = {NAN, INFINITY, -INFINITY, -0.0F, 1, 1e20F};
        if (i < 36) return odd[(axis == 0 ? i : i / 6) % 6];
        return normalised ? part : i % 8 == 0 ? std::round(part * size * 2) / 2 : part * size;
      };
      all.push_back({along(0, extent.width), along(1, extent.height), along(2, extent.depth),
                     levels == 0 ? 0 : static_cast<float>(mixed(5 * i + 3) % 5000) / 999 - 0.5F,
                     static_cast<int>(mixed(5 * i + 4) % 8) - 1});
    }
    return all;
  }

  /// A hash for each way of addressing, without and with filtering.
  void test(const char* name, cudaTextureReadMode reads = cudaReadModeElementType) const {
    const cudaResourceDesc memory = resource();
    const results<place> at(samples);
    const results<uint4> out(samples);
    const bool can_filter = format.f == cudaChannelFormatKindFloat || reads == cudaReadModeNormalizedFloat;
    for (int mode = levels == 0 ? 0 : 4; mode < 8; ++mode) {
      const std::vector<place> where = places(mode >= 4);
      MUST(cudaMemcpy(at.data(), where.data(), samples * sizeof(place), cudaMemcpyHostToDevice));
      for (int filters = 0; filters <= can_filter; ++filters) {
        cudaTextureDesc sampling{
            {}, static_cast<cudaTextureFilterMode>(filters), reads, 0, {0.3F, -1.7F, 200.6F, 0.9F}, mode >= 4};
        for (int axis = 0; axis < 3; ++axis)
          sampling.addressMode[axis] = static_cast<cudaTextureAddressMode>((mode + axis) % 4);
        sampling.mipmapFilterMode = static_cast<cudaTextureFilterMode>(mode % 2);
        sampling.mipmapLevelBias = mode == 5 ? 0.3F : 0;
        sampling.minMipmapLevelClamp = mode == 7 ? 0.7F : 0, sampling.maxMipmapLevelClamp = 3.4F;
        cudaTextureObject_t texture = 0;
        MUST(cudaCreateTextureObject(&texture, &memory, &sampling, nullptr));
        fetch<<<samples / 128, 128>>>(texture, kind, at.data(), out.data());
        const std::vector<uint4> fetched = out.read();
        printf("%03x ", hash_of(fetched.data(), samples * sizeof(uint4)) >> 20);
        if (every_case != nullptr) fwrite(fetched.data(), sizeof(uint4), samples, every_case);
        MUST(cudaDestroyTextureObject(texture));
      }
    }
    printf("%s %zu %zu %zu\n", name, extent.width, extent.height, extent.depth);
  }
};

#define SHAPE(kind, ...) texture_case{shape::kind, __VA_ARGS__}.test(#kind)

/// Counts the texels of sRGB, and the levels for gradients, that are further from the true ones than a GPU's tables
/// are.
__global__ void count_far(cudaTextureObject_t colours, cudaTextureObject_t levels, int* far) {
  const float code = threadIdx.x / 255.0F,
              light = code <= 0.04045F ? code / 12.92F : powf((code + 0.055F) / 1.055F, 2.4F);
  const float4 colour = tex1D<float4>(colours, threadIdx.x);
  atomicAdd(far, fabsf(colour.z - light) > light / 128 || colour.w != code);
  const float step = exp2f(threadIdx.x / 64.0F) / 32;
  atomicAdd(far + 1,
            fabsf(tex2DGrad<float>(levels, 0.5F, 0.5F, {step, 0}, {0, step / 2}) - threadIdx.x / 64.0F) > 2.0F / 256);
}

void tables() {
  std::vector<uchar4> codes(256);
  for (int i = 0; i < 256; ++i) codes[i] = make_uchar4(i, i, i, i);
  const cudaResourceDesc line = texture_case{shape::line, {256, 0, 0}, cudaCreateChannelDesc<uchar4>()}.resource();
  const cudaResourceDesc mipmap =
      texture_case{shape::plane, {32, 32, 0}, cudaCreateChannelDesc<float>(), spread, 6}.resource();
  MUST(cudaMemcpy2DToArray(line.res.array.array, 0, 0, codes.data(), 1024, 1024, 1, cudaMemcpyHostToDevice));
  for (int level = 0; level < 6; ++level) {
    cudaArray_t array = nullptr;
    const std::vector<float> same(1024, level);
    MUST(cudaGetMipmappedArrayLevel(&array, mipmap.res.mipmap.mipmap, level));
    MUST(cudaMemcpy2DToArray(array, 0, 0, same.data(), 128, 128 >> level, 32 >> level, cudaMemcpyHostToDevice));
  }
  cudaTextureDesc srgb{{}, cudaFilterModePoint, cudaReadModeNormalizedFloat, 1}, blended{};
  blended.normalizedCoords = 1, blended.mipmapFilterMode = cudaFilterModeLinear, blended.maxMipmapLevelClamp = 5;
  cudaTextureObject_t colours = 0, levels = 0;
  MUST(cudaCreateTextureObject(&colours, &line, &srgb, nullptr));
  MUST(cudaCreateTextureObject(&levels, &mipmap, &blended, nullptr));
  const results<int> far(2);
  count_far<<<1, 256>>>(colours, levels, far.data());
  far.print("far");
}

/// With a file's name, it also writes every result there.
int main(int count, char** arguments) {
  if (count > 1) every_case = fopen(arguments[1], "wb");
  for (const size_t width : {1, 7, 1000, 8192, 8193, 16385, 32769, 65537}) SHAPE(line, {width, 0, 0});
  SHAPE(plane, {37, 21, 0});
  SHAPE(plane, {20001, 3, 0});
  SHAPE(box, {11, 6, 9});
  SHAPE(lines, {13, 0, 5});
  SHAPE(planes, {13, 7, 5});
  SHAPE(cube, {9, 9, 6});
  SHAPE(cubes, {9, 9, 12});
  SHAPE(pitched, {37, 21, 0});
  SHAPE(linear, {64, 3, 0});
  SHAPE(gather, {37, 21, 0});
  const cudaChannelFormatDesc floats = cudaCreateChannelDesc<float>();
  SHAPE(line, {100, 0, 0}, floats, spread, 5);
  SHAPE(plane, {100, 37, 0}, floats, spread, 5);
  SHAPE(planes, {20, 16, 3}, floats, spread, 4);
  SHAPE(cubes, {16, 16, 12}, floats, spread, 4);
  for (const character texels : {sparse, tiny, with_specials}) {
    texture_case{shape::plane, {37, 21, 0}, floats, texels}.test("floats");
    texture_case{shape::plane, {37, 21, 0}, cudaCreateChannelDescHalf4(), texels}.test("halves");
  }
  for (const int bits : {8, 16, 32}) {
    for (const cudaChannelFormatKind sign : {cudaChannelFormatKindSigned, cudaChannelFormatKindUnsigned}) {
      const texture_case integers{shape::box, {11, 6, 9}, {bits, bits, bits, bits, sign}};
      integers.test("integers");
      if (bits < 32) integers.test("fractions", cudaReadModeNormalizedFloat);
    }
  }
  tables();
}
