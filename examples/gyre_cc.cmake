# gyre_cc(OUTPUT SOURCES FILE... [FLAGS FLAG...] [DEPENDS FILE...]) builds OUTPUT with `gyre cc`.
function(gyre_cc output)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS;DEPENDS")
  file(GLOB_RECURSE headers ${CMAKE_SOURCE_DIR}/driver/cuda/include/*.h)
  list(TRANSFORM arg_SOURCES PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  add_custom_command(OUTPUT ${output} VERBATIM
    DEPENDS ${arg_SOURCES} ${arg_DEPENDS} ${headers} gyre gyre_compiler gyre_cuda gyre_gnu
            ${CMAKE_BINARY_DIR}/share/gyre/compiler.sha256
    COMMAND ${CMAKE_COMMAND} -E env XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/cache
            $<TARGET_FILE:gyre> cc ${arg_SOURCES} ${arg_FLAGS} -o ${output})
endfunction()
