# Writes OUTPUT, with a line for each function of the runtime, LIBRARY, that a program's own code may call. Takes NM.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND "${NM}" --dynamic --portability --defined-only "${LIBRARY}" OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]*lockstep[^ \n]*@@[^ \n]+ T " names "${table}")
list(TRANSFORM names REPLACE "(.*)@@.*" "LOCKSTEP_EXPORT(\\1)\n")
string(JOIN "" text ${names})
file(WRITE "${OUTPUT}" "${text}")
