# Holds the includes to the order of the layers, and the algorithms to one source for both backends. Takes ROOT.
cmake_minimum_required(VERSION 3.25)

set(order runtime cpu cuda kernel rtc testing field sumcheck machine jagged)
set(folders include/lockstep/runtime backends/cpu backends/cuda/include include/lockstep/kernel include/lockstep/rtc
            include/lockstep/testing include/lockstep/field include/lockstep/sumcheck include/lockstep/machine
            include/lockstep/jagged)
# The word operations are the contract that the backends' packs implement.
set(below_all "kernel/(portable|word)\\.hpp")

foreach(layer folder IN ZIP_LISTS order folders)
  list(FIND order ${layer} rank)
  file(GLOB_RECURSE files "${ROOT}/${folder}/*")
  if(NOT files)
    message(SEND_ERROR "${folder} is empty")
  endif()
  foreach(file IN LISTS files)
    file(STRINGS "${file}" includes REGEX "#include <lockstep/[a-z]+/")
    list(FILTER includes EXCLUDE REGEX "${below_all}")
    foreach(line IN LISTS includes)
      string(REGEX REPLACE ".*<lockstep/([a-z]+)/.*" "\\1" used "${line}")
      list(FIND order ${used} used_rank)
      if(used_rank GREATER rank OR (used STREQUAL "testing" AND NOT layer STREQUAL "testing"))
        message(SEND_ERROR "${file} is in the ${layer} layer, but has ${line}")
      endif()
    endforeach()
  endforeach()
endforeach()

# Nor may a folder reach by a relative path, or for a private header, into one that depends on it.
function(forbid folder pattern)
  file(GLOB_RECURSE files "${ROOT}/${folder}/*pp")
  foreach(file IN LISTS files)
    file(STRINGS "${file}" found REGEX "^#include ${pattern}")
    if(found)
      message(SEND_ERROR "${file} may not have ${found}")
    endif()
  endforeach()
endfunction()
foreach(folder support backends core cli include)
  forbid(${folder} "(<(llvm|clang)/|\"\\.\\./\\.\\./)")
endforeach()
forbid(support "<lockstep/")
forbid(core/sumcheck "(<lockstep/|\"\\.\\./)(machine|jagged)/")
forbid(core/machine "(<lockstep/|\"\\.\\./)jagged/")
forbid(compiler "<lockstep/(runtime|kernel|rtc|testing|field|sumcheck|machine|jagged)/")

file(GLOB_RECURSE algorithms "${ROOT}/core/jagged/*" "${ROOT}/core/machine/*" "${ROOT}/core/sumcheck/*"
     "${ROOT}/include/lockstep/field/*" "${ROOT}/include/lockstep/sumcheck/*"
     "${ROOT}/include/lockstep/machine/*" "${ROOT}/include/lockstep/jagged/*")
foreach(file IN LISTS algorithms)
  file(STRINGS "${file}" questions REGEX "__CUDACC|GPU_COMPILER|__NVCC__|__CUDA_ARCH__|__AVX|<lockstep/(cpu|cuda)/")
  if(questions)
    message(SEND_ERROR "${file} asks which backend it is on: ${questions}")
  endif()
endforeach()
