# The functions that compile kernel sources: lockstep_add_executable and lockstep_add_kernels.
#
# They read these global properties, which Lockstep's own build or its package file sets:
#   LOCKSTEP_VARIANTS             the variants to compile
#   LOCKSTEP_NVCC                 nvcc, if `cuda` is among them
#   LOCKSTEP_CUDA_ARCHITECTURES   compute capabilities, lowest first; the last also gets PTX
#   LOCKSTEP_COMPILED_LIBRARIES   what the compiler's code links
include_guard(GLOBAL)

# Sets `out` to the options that choose the GPUs.
function(_lockstep_architecture_options out)
  get_property(architectures GLOBAL PROPERTY LOCKSTEP_CUDA_ARCHITECTURES)
  if(NOT architectures)
    set(${out} -arch=native PARENT_SCOPE)
    return()
  endif()
  list(GET architectures -1 newest)
  list(TRANSFORM architectures REPLACE ".+" "-gencode=arch=compute_\\0,code=sm_\\0")
  set(${out} ${architectures} "-gencode=arch=compute_${newest},code=compute_${newest}" PARENT_SCOPE)
endfunction()

function(_lockstep_nvcc_command out)
  get_property(nvcc GLOBAL PROPERTY LOCKSTEP_NVCC)
  _lockstep_architecture_options(options)
  set(${out} "${nvcc}" ${options} PARENT_SCOPE)
endfunction()

# Compiles `objects` with nvcc, and any further arguments as its options.
function(_lockstep_use_nvcc objects)
  _lockstep_nvcc_command(nvcc)
  set_property(TARGET ${objects} PROPERTY CXX_COMPILER_LAUNCHER bash "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/nvcc-launcher"
                                          ${nvcc} --extended-lambda --expt-relaxed-constexpr ${ARGN} --)
  # Tools that read the compile commands would take these for the host compiler's.
  set_property(TARGET ${objects} PROPERTY EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# Runs at the end of the directory, when the user has finished describing `target`.
function(_lockstep_follow_target objects target)
  foreach(property CXX_STANDARD CXX_EXTENSIONS POSITION_INDEPENDENT_CODE COMPILE_WARNING_AS_ERROR)
    get_property(value TARGET ${target} PROPERTY ${property})
    if(NOT "${value}" STREQUAL "")
      set_property(TARGET ${objects} PROPERTY ${property} "${value}")
    endif()
  endforeach()
  get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
  set_property(TARGET ${objects} APPEND PROPERTY LINK_LIBRARIES ${libraries})
  get_property(dependencies TARGET ${target} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
  if(dependencies)
    add_dependencies(${objects} ${dependencies})
  endif()
endfunction()

# Makes the object library <name>.<variant> for each of `variants`, compiled as `target` would compile the sources.
# The CPU's are host loops, but for `cpu`, which is the compiler's and serves all of them.
function(_lockstep_compile_variants name target variants)
  set(march_avx512 x86-64-v4)
  set(march_avx2 x86-64-v3)
  set(march_baseline x86-64)
  set(cuda_sources ${ARGN})
  list(FILTER cuda_sources INCLUDE REGEX "\\.cu$")
  set_source_files_properties(${cuda_sources} PROPERTIES LANGUAGE CXX)

  foreach(variant IN LISTS variants)
    set(objects ${name}.${variant})
    add_library(${objects} OBJECT EXCLUDE_FROM_ALL ${ARGN})
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
      set_property(TARGET ${objects} PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
    endforeach()
    set_property(TARGET ${objects} PROPERTY INTERPROCEDURAL_OPTIMIZATION OFF)
    target_compile_definitions(${objects} PRIVATE LOCKSTEP_KERNEL_SOURCE LOCKSTEP_DETAIL_SEALED)
    target_compile_options(${objects} PRIVATE -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
    if(variant STREQUAL "cuda")
      _lockstep_use_nvcc(${objects})
    elseif(variant STREQUAL "cpu")
      set_property(TARGET ${objects} PROPERTY EXPORT_COMPILE_COMMANDS OFF)
    else()
      target_link_libraries(${objects} PRIVATE Lockstep::cpu_dialect)
      target_compile_options(${objects} PRIVATE -march=${march_${variant}})
      if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O") # nvcc optimises kernels unless told otherwise.
        target_compile_options(${objects} BEFORE PRIVATE $<$<CONFIG:>:-O3>)
      endif()
    endif()
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _lockstep_follow_target ${objects} ${target})")
  endforeach()
endfunction()

# Chooses the options for the compilers of <name>. Runs at the end of the directory, like _lockstep_follow_target.
function(_lockstep_choose_options name target several_sources)
  get_property(separable TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION)
  if("${separable}" STREQUAL "")
    set(separable ${several_sources})
  endif()
  if(separable AND TARGET ${name}.cuda)
    _lockstep_use_nvcc(${name}.cuda -rdc=true)
  endif()
  if(NOT TARGET ${name}.cpu)
    return()
  endif()

  _lockstep_architecture_options(options)
  if(separable)
    list(APPEND options -rdc=true)
  endif()
  if(DEFINED LOCKSTEP_SPLIT AND NOT LOCKSTEP_SPLIT)
    list(APPEND options --no-split)
  elseif(LOCKSTEP_SPLIT_REPORT)
    list(APPEND options --split-report)
  endif()
  set_property(TARGET ${name}.cpu PROPERTY CXX_COMPILER_LAUNCHER "$<TARGET_FILE:Lockstep::cc>" --launcher ${options} ${ARGN} --)
  if(TARGET lockstep-cc)
    add_dependencies(${name}.cpu lockstep-cc)
  endif()
endfunction()

# Sets `out` to the objects of one variant of <name>, and `depends` to what makes them. From the compiler, those are the
# sources' own objects and one with their kernels, finished for that variant.
function(_lockstep_objects_of name target variant out depends)
  if(TARGET ${name}.${variant})
    set(${out} "$<TARGET_OBJECTS:${name}.${variant}>" PARENT_SCOPE)
    set(${depends} ${name}.${variant} "$<TARGET_OBJECTS:${name}.${variant}>" PARENT_SCOPE)
    return()
  endif()
  set(sources "$<TARGET_OBJECTS:${name}.cpu>")
  set(kernels "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/${name}.$<CONFIG>.${variant}.o")
  add_custom_command(
    OUTPUT "${kernels}"
    COMMAND Lockstep::finish ahead --isa ${variant} "${sources}" -o "${kernels}"
    DEPENDS ${name}.cpu "${sources}" "$<TARGET_FILE:Lockstep::finish>"
    COMMENT "Finishing the kernels of ${name} for ${variant}"
    COMMAND_EXPAND_LISTS VERBATIM)
  set(${out} "${sources}$<SEMICOLON>${kernels}" PARENT_SCOPE)
  set(${depends} "${kernels}" PARENT_SCOPE)
endfunction()

# Adds to `target` one object file, which holds the given variants of <name> and their entries.
function(_lockstep_seal name target)
  set(scripts "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/${name}.$<CONFIG>.sealed.o")
  set(definitions "")
  set(inputs "${scripts}/seal.cmake" "${scripts}/seal.ld" "${scripts}/entries.s.in")
  foreach(variant IN LISTS ARGN)
    _lockstep_objects_of(${name} ${target} ${variant} objects depends)
    list(APPEND definitions "-DOBJECTS_${variant}=${objects}")
    list(APPEND inputs ${depends})
  endforeach()
  if("cuda" IN_LIST ARGN)
    _lockstep_nvcc_command(nvcc)
    list(JOIN nvcc "$<SEMICOLON>" nvcc)
    list(APPEND definitions "-DNVCC=${nvcc}")
  endif()
  _lockstep_find_binutils()
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DLD=${CMAKE_LINKER}" "-DNM=${CMAKE_NM}"
            "-DOBJCOPY=${CMAKE_OBJCOPY}" "-DCXX=${CMAKE_CXX_COMPILER}" ${definitions} -P "${scripts}/seal.cmake"
    DEPENDS ${inputs}
    COMMENT "Sealing the variants of ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
  set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
endfunction()

# Links the checker, and has it start before the program does.
function(_lockstep_link_checker target)
  foreach(prefix "" INTERFACE_)
    set_property(TARGET ${target} APPEND PROPERTY ${prefix}LINK_LIBRARIES Lockstep::checker)
    set_property(TARGET ${target} APPEND PROPERTY ${prefix}LINK_OPTIONS "LINKER:-u,lockstep_check_from_start,-u,lockstep_make_checker")
  endforeach()
endfunction()

# lockstep_add_kernels(<target> [STRICT] [CHECK] [HOST_LOOPS] <source>...)
#
# Compiles the sources for every variant and adds them to <target>, which becomes a static library if it does not
# exist. Other code calls their non-inline functions as usual, and gets the variant that is current in its thread.
# With STRICT, no compiler fuses a multiplication and an addition in them.
# With CHECK, the checker watches their CPU variants.
# With HOST_LOOPS, the host compiler makes those variants, which needs no LLVM.
function(lockstep_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 with "STRICT;CHECK;HOST_LOOPS" "" "")
  string(REPLACE "\\;" ";" sources "${with_UNPARSED_ARGUMENTS}")
  if(NOT sources)
    message(FATAL_ERROR "lockstep_add_kernels(${target}) was given no source files")
  endif()
  if(with_HOST_LOOPS AND with_CHECK)
    message(FATAL_ERROR "lockstep_add_kernels(${target}): the checker needs the compiler, so CHECK excludes HOST_LOOPS")
  elseif(NOT with_HOST_LOOPS AND NOT TARGET Lockstep::cc)
    message(FATAL_ERROR "lockstep_add_kernels(${target}): this Lockstep was built with LOCKSTEP_COMPILER=OFF, "
                        "so it takes only sources for HOST_LOOPS")
  endif()
  if(NOT TARGET ${target})
    add_library(${target} STATIC)
  endif()
  get_property(variants GLOBAL PROPERTY LOCKSTEP_VARIANTS)
  set(compiled ${variants})
  set(libraries Lockstep::lockstep)
  if(NOT with_HOST_LOOPS)
    list(FILTER compiled INCLUDE REGEX cuda)
    list(APPEND compiled cpu)
    get_property(first GLOBAL PROPERTY LOCKSTEP_COMPILED_LIBRARIES)
    list(PREPEND libraries "${first}")
  endif()
  # As properties, because target_link_libraries would tie the user to one of its two signatures.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${libraries})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${libraries})

  set(name ${target}.kernels)
  while(TARGET ${name}.baseline OR TARGET ${name}.cpu)
    string(APPEND name "_")
  endwhile()
  _lockstep_compile_variants(${name} ${target} "${compiled}" ${sources})
  _lockstep_seal(${name} ${target} ${variants})

  set(options "")
  if(with_CHECK)
    _lockstep_link_checker(${target})
    string(APPEND options " --check")
  endif()
  if(with_STRICT)
    foreach(variant IN LISTS compiled)
      target_compile_options(${name}.${variant} PRIVATE -ffp-contract=off)
    endforeach()
    string(APPEND options " --fmad=false")
  endif()
  set(several_sources FALSE)
  list(LENGTH sources source_count)
  if(source_count GREATER 1 AND NOT with_HOST_LOOPS)
    set(several_sources TRUE)
  endif()
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _lockstep_choose_options ${name} ${target} ${several_sources} ${options})")
endfunction()

# lockstep_add_executable(<target> [STRICT] [CHECK] [HOST_LOOPS] <source>...)
#
# A program made of kernel sources. Its `main` runs as the variant that the environment chooses.
function(lockstep_add_executable target)
  add_executable(${target})
  lockstep_add_kernels(${target} ${ARGN})
endfunction()
