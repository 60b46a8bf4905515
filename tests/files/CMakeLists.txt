# These run satin-cli on files that tifffile, astropy, OpenCV, ExifTool and ImageMagick make, and read the results back
# with the same programs. They use the system's Python, which has Debian's modules.
set(names coding colour companions dng fits learned losses measuring metadata privacy raw round_trip samples stack tiff)
if(SATIN_SHARED)
    # These hold the Python module and the GEGL operations to the command line's bytes.
    list(APPEND names gegl python python_process python_queue)
endif()
foreach(name IN LISTS names)
    satin_add_test(NAME files.${name}
                   COMMAND /usr/bin/python3 -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p ${name}_test.py
                   ENVIRONMENT SATIN_CLI=$<TARGET_FILE:satin-cli> SATIN_SANITIZED=${SATIN_SANITIZE}
                               SATIN_BUILD=${PROJECT_BINARY_DIR} PYTHONPATH=${PROJECT_BINARY_DIR}/python)
    set_tests_properties(files.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped, for lack")
    set_property(TEST files.${name} APPEND PROPERTY FAIL_REGULAR_EXPRESSION "Ran 0 tests")
endforeach()
