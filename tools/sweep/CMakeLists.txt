target_sources(gyre PRIVATE plot.cpp point.cpp runners.cpp sweep.cpp table.cpp)
