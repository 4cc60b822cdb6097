add_library(gyre_inspect STATIC bounds.cpp debugger.cpp findings.cpp gdb_session.cpp inspect.cpp
                                profiler.cpp recording.cpp remote.cpp sanitizer.cpp)
target_link_libraries(gyre_inspect PRIVATE gyre_driver_core gyre_model)
