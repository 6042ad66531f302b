# cmake -DINPUT_FILE=in -DOUTPUT_FILE=out -DDO_COMPRESS=ON|OFF -P create_archive.cmake
# Compresses a file as raw zstd, for convert_binary_to_array.py. With compression off it writes nothing.
if(NOT DO_COMPRESS)
    return()
endif()
get_filename_component(input "${INPUT_FILE}" REALPATH)
get_filename_component(output "${OUTPUT_FILE}" REALPATH)
if(NOT INPUT_FILE OR NOT OUTPUT_FILE OR input STREQUAL output)
    message(FATAL_ERROR "INPUT_FILE and OUTPUT_FILE must name two different files")
endif()
file(ARCHIVE_CREATE OUTPUT "${OUTPUT_FILE}" PATHS "${INPUT_FILE}" FORMAT raw COMPRESSION Zstd COMPRESSION_LEVEL 9)
