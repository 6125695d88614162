# Joins the variants of a kernel library into one object file, OUTPUT.
#
# Variants cannot simply be linked together: the linker keeps one copy of each inline function, which may be the
# AVX-512 one. So each variant is linked by itself, its symbols are made local and its constructors are deferred.
# The functions that all variants define become entries, which pick a variant at run time.
#
# Takes OUTPUT, the tools LD, NM, OBJCOPY and CXX, and for each variant present OBJECTS_<variant>, a list.
# With the cuda variant it also takes NVCC, a command.
cmake_minimum_required(VERSION 3.25)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# An explicit instantiation is a weak symbol. So are the libraries' templates, which no caller expects from here.
set(own_template "^_Z(NK?)?[0-9].*I.*E")
set(library_name "^_Z(NK?)?(8lockstep|12lockstep_cpu|9__gnu_cxx|6thrust|3cub|4cuda|5boost|7testing|8nlohmann)")
# The C++ runtime calls these before a variant can be chosen.
set(runtime_hook "^(__|_Zn[wa]|_Zd[la])")

function(read_functions object strong_out weak_out)
  execute_process(COMMAND "${NM}" --portability --extern-only --defined-only "${object}" OUTPUT_VARIABLE table
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^ \n]+ T " strong "${table}")
  string(REGEX MATCHALL "[^ \n]+ W " weak "${table}")
  list(TRANSFORM strong REPLACE " T $" "")
  list(TRANSFORM weak REPLACE " W $" "")
  list(FILTER strong EXCLUDE REGEX "${runtime_hook}")
  list(FILTER weak INCLUDE REGEX "${own_template}")
  list(FILTER weak EXCLUDE REGEX "${library_name}")
  set(${strong_out} "${strong}" PARENT_SCOPE)
  set(${weak_out} "${weak}" PARENT_SCOPE)
endfunction()

function(keep_common list_name others)
  set(missing ${${list_name}})
  list(REMOVE_ITEM missing "" ${others})
  list(REMOVE_ITEM ${list_name} "" ${missing})
  set(${list_name} "${${list_name}}" PARENT_SCOPE)
endfunction()

# Objects that were compiled with -rdc need one more, which holds their device code linked together.
function(link_device_code objects)
  execute_process(COMMAND "${NM}" --undefined-only ${${objects}} OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
  if(table MATCHES "__cudaRegisterLinkedBinary")
    run(${NVCC} -ccbin "${CXX}" -Xcompiler -fPIC -dlink ${${objects}} -o "${work}/device.o")
    set(${objects} ${${objects}} "${work}/device.o" PARENT_SCOPE)
  endif()
endfunction()

set(work "${OUTPUT}.parts")
file(MAKE_DIRECTORY "${work}")
set(hooks lockstep_constructors lockstep_constructors_end lockstep_destructors lockstep_destructors_end)

set(present "")
set(target_lines "")
set(library_lines "")
foreach(variant cuda avx512 avx2 baseline) # In the order of `enum class variant`.
  if(NOT OBJECTS_${variant})
    string(APPEND target_lines "  .quad 0\n")
    string(APPEND library_lines "  .zero 40\n")
    continue()
  endif()
  if(variant STREQUAL "cuda")
    link_device_code(OBJECTS_cuda)
  endif()
  run("${LD}" -r --force-group-allocation -T "${CMAKE_CURRENT_LIST_DIR}/seal.ld" -o "${work}/${variant}.o"
      ${OBJECTS_${variant}})
  read_functions("${work}/${variant}.o" variant_strong variant_weak)
  if(present)
    keep_common(strong "${variant_strong}")
    keep_common(weak "${variant_weak}")
  else()
    set(strong "${variant_strong}")
    set(weak "${variant_weak}")
  endif()
  list(APPEND present ${variant})
  string(APPEND target_lines "  .quad \\name\\().lockstep_${variant}\n")
  list(JOIN hooks ".lockstep_${variant}, " hook_names)
  string(APPEND library_lines "  .quad ${hook_names}.lockstep_${variant}, 0\n")
endforeach()

set(parts "")
foreach(variant IN LISTS present)
  set(renames "")
  foreach(symbol IN LISTS strong weak hooks)
    string(APPEND renames "${symbol} ${symbol}.lockstep_${variant}\n")
  endforeach()
  file(WRITE "${work}/${variant}.names" "${renames}")
  run("${OBJCOPY}" "--redefine-syms=${work}/${variant}.names" --wildcard "--keep-global-symbol=*.lockstep_${variant}"
      "${work}/${variant}.o")
  list(APPEND parts "${work}/${variant}.o")
endforeach()

list(TRANSFORM strong PREPEND "  entry .globl, ")
list(TRANSFORM strong REPLACE ".*, main$" "  main_entry")
list(TRANSFORM weak PREPEND "  entry .weak, ")
string(JOIN "\n" entry_lines ${strong} ${weak})
string(REGEX MATCHALL "code=sm_[0-9]+" architecture_list "${NVCC}")
list(TRANSFORM architecture_list REPLACE "code=sm_([0-9]+)" "\\1, ")
list(JOIN architecture_list "" architecture_list)
configure_file("${CMAKE_CURRENT_LIST_DIR}/entries.s.in" "${work}/entries.s" @ONLY)
run("${CXX}" -c "${work}/entries.s" -o "${work}/entries.o")
run("${LD}" -r -o "${work}/joined.o" "${work}/entries.o" ${parts})
run("${OBJCOPY}" --wildcard "--localize-symbol=*.lockstep_*" "${work}/joined.o" "${OUTPUT}")
file(REMOVE_RECURSE "${work}")
