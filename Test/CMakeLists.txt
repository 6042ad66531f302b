foreach(tool DeviceEnum test64)
    orochi_glob(sources ${tool}/*.cpp)
    orochi_program(${tool} ${sources})
endforeach()
