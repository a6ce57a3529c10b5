# Writes one translation unit that includes several programs' sources, so that the library is compiled once for all.
# Their headers come first. Each source then gets its own namespace, so that its local names stay apart, and
# LLVMFuzzerTestOneInput becomes run_NAME.
function(combine_sources output)
  set(headers "")
  set(bodies "")
  foreach(source IN LISTS ARGN)
    get_filename_component(name ${source} NAME_WE)
    file(STRINGS ${source} includes REGEX "^#include ")
    list(APPEND headers ${includes})
    string(APPEND bodies "#define LLVMFuzzerTestOneInput run_${name}\nnamespace combined_${name} {\n"
      "#include \"${source}\"\n}\n#undef LLVMFuzzerTestOneInput\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  list(REMOVE_DUPLICATES headers)
  list(JOIN headers "\n" headers)
  file(GENERATE OUTPUT ${output} CONTENT "${headers}\n${bodies}")
endfunction()
