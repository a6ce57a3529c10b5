add_executable(whom-train main.cpp)
target_link_libraries(whom-train PRIVATE whom::whom)
# Fused multiply-adds would make the trained weights depend on the processor.
target_compile_options(whom-train PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
add_executable(whom-pack large/pack.cpp)
target_link_libraries(whom-pack PRIVATE whom::whom)
set_target_properties(whom-train whom-pack PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
