# Finds what the compiler is built on. LLVM's own CMake package is not used: it demands every tool that LLVM can ship.
set(advice "Install it, or build only host loops with -DLOCKSTEP_COMPILER=OFF.")
find_program(LOCKSTEP_LLVM_CONFIG NAMES llvm-config-19 llvm-config-22 llvm-config DOC "llvm-config of LLVM 19 or 22")
if(NOT LOCKSTEP_LLVM_CONFIG)
  message(FATAL_ERROR "The compiler needs LLVM 19 or 22: on Debian, llvm-19-dev. ${advice}")
endif()
execute_process(COMMAND "${LOCKSTEP_LLVM_CONFIG}" --version --bindir --includedir --libdir OUTPUT_VARIABLE answers
                COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" answers "${answers}")
list(POP_FRONT answers llvm_version LLVM_TOOLS_BINARY_DIR LLVM_INCLUDE_DIRS llvm_libraries)
string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")
set(lockstep_llvm_major ${llvm_major} PARENT_SCOPE)
if(NOT llvm_major MATCHES "^(19|22)$")
  message(FATAL_ERROR "The compiler needs LLVM 19 or 22, but ${LOCKSTEP_LLVM_CONFIG} is ${llvm_version}. ${advice}")
endif()

set(LOCKSTEP_LIBLLVM "${llvm_libraries}/libLLVM.so")
set(LOCKSTEP_LIBCLANG "${llvm_libraries}/libclang-cpp.so")
set(LOCKSTEP_LIBOMP "${llvm_libraries}/libomp.so" CACHE FILEPATH "LLVM's OpenMP library, of any version")
set(needed "${LOCKSTEP_LIBLLVM}" "${LOCKSTEP_LIBCLANG}" "${LOCKSTEP_LIBOMP}" "${LLVM_INCLUDE_DIRS}/clang/AST/AST.h"
           "${LLVM_TOOLS_BINARY_DIR}/clang++")
set(packages llvm-N-dev libclang-cppN-dev libomp-N-dev libclang-N-dev clang-N)
foreach(file package IN ZIP_LISTS needed packages)
  if(NOT EXISTS "${file}")
    string(REPLACE N ${llvm_major} package ${package})
    message(FATAL_ERROR "The compiler needs ${file}: on Debian, ${package}. ${advice}")
  endif()
endforeach()

find_library(LOCKSTEP_SLEEF libsleef.so.3)
if(NOT LOCKSTEP_SLEEF)
  message(FATAL_ERROR "The compiler needs SLEEF: on Debian, libsleef3. ${advice}")
endif()
if(NOT LOCKSTEP_CCCL)
  message(FATAL_ERROR "The compiler needs CCCL 3.0. tools/fetch-cccl gets it, or LOCKSTEP_CCCL names its folder. ${advice}")
endif()

# What a program with the compiler's code links. LLVM's OpenMP comes first, so that it serves all of a program that needs it.
set(lockstep_compiled_libraries "-Wl,--push-state,--as-needed,${LOCKSTEP_LIBOMP},${LOCKSTEP_SLEEF},--pop-state" PARENT_SCOPE)
