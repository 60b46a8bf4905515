add_executable(skin_tests find_skin_test.cpp operators_test.cpp plane_test.cpp)
target_link_libraries(skin_tests PRIVATE Satin::Skin satin_test_support GTest::gmock_main)
satin_add_test(NAME skin COMMAND skin_tests)
