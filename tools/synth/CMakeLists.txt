target_sources(gyre PRIVATE flow.cpp mapping.cpp synth.cpp toolchain.cpp)
