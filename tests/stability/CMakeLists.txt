# What docs/stability.md promises.
add_test(NAME stability.symbols COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/symbols.sh" $<TARGET_FILE:lockstep_c>
                                        "${CMAKE_C_COMPILER}")
add_test(NAME stability.formats COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/formats.sh" $<TARGET_FILE:lockstep_program>
                                        "${CMAKE_CURRENT_SOURCE_DIR}/../data")
