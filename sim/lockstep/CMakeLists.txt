add_library(gyre_lockstep STATIC examination.cpp follower.cpp lockstep.cpp ordering.cpp origin.cpp shadow.cpp
                                 thread.cpp)
target_link_libraries(gyre_lockstep PUBLIC gyre_semantics PRIVATE fmt::fmt)
