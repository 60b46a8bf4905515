# These run satin-cli on files that tifffile, astropy, OpenCV, ExifTool and ImageMagick make, and read the results back
# with the same programs. They use the Python that has those modules, which on Debian is the system's.
find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
set(names coding colour companions dng fits learned losses measuring metadata privacy raw round_trip samples stack tiff)
if(SATIN_SHARED)
    # These hold the Python module and the GEGL operations to the command line's bytes.
    list(APPEND names python python_process python_queue)
endif()
if(SATIN_GEGL)
    list(APPEND names gegl)
endif()
foreach(name IN LISTS names)
    satin_add_test(NAME files.${name}
                   COMMAND ${Python_EXECUTABLE} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p ${name}_test.py
                   ENVIRONMENT SATIN_CLI=$<TARGET_FILE:satin-cli> SATIN_SANITIZED=${SATIN_SANITIZE}
                               SATIN_BUILD=${PROJECT_BINARY_DIR} PYTHONPATH=${PROJECT_BINARY_DIR}/python)
    set_tests_properties(files.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped, for lack")
    set_property(TEST files.${name} APPEND PROPERTY FAIL_REGULAR_EXPRESSION "Ran 0 tests")
endforeach()
