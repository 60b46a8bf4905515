satin_add_test(NAME filters COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-filters ${PROJECT_BINARY_DIR})

# The checks themselves, shown to fail when they should.
add_executable(sample_test sample_test.cpp)
target_link_libraries(sample_test PRIVATE GTest::gtest_main)
satin_add_test(NAME scripts.filters COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/filters_test.py $<TARGET_FILE:sample_test>)
satin_add_test(NAME scripts.folders COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_folders_test.py)
if(SATIN_APP)
    satin_add_test(NAME scripts.translations COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/translations_test.py ENVIRONMENT LC_ALL=C.UTF-8)
endif()
