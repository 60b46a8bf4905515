# The window's Chinese. satin_zh_CN.ts translates the window's own texts, and messages_zh_CN.ts the coded
# messages of core, app/skin and app/io. The target update_translations brings both up to date for Qt Linguist.

set(window_ts ${PROJECT_SOURCE_DIR}/resources/translations/satin_zh_CN.ts)
set(messages_ts ${PROJECT_SOURCE_DIR}/resources/translations/messages_zh_CN.ts)
set(scanner ${PROJECT_SOURCE_DIR}/cmake/ScanMessages.cmake)
set(lupdate_options -locations none -no-obsolete)

add_custom_target(update_translations
    COMMAND Qt6::lupdate ${lupdate_options} -I ${PROJECT_SOURCE_DIR}/app ${PROJECT_SOURCE_DIR}/app/gui -ts ${window_ts}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLISTING=message_listing.cpp -P ${scanner}
    COMMAND Qt6::lupdate ${lupdate_options} message_listing.cpp -ts ${messages_ts}
    VERBATIM)

file(GLOB_RECURSE scanned_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/*.cpp ${PROJECT_SOURCE_DIR}/core/*.h
                                                    ${PROJECT_SOURCE_DIR}/app/io/*.cpp ${PROJECT_SOURCE_DIR}/app/io/*.h
                                                    ${PROJECT_SOURCE_DIR}/app/skin/*.cpp)
add_custom_command(OUTPUT messages_checked
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DTRANSLATIONS=${messages_ts} -P ${scanner}
    COMMAND ${CMAKE_COMMAND} -E touch messages_checked
    DEPENDS ${scanner} ${messages_ts} ${scanned_sources}
    COMMENT "Checking that every message is translated"
    VERBATIM)
add_custom_target(satin_messages_check DEPENDS messages_checked)
add_dependencies(satin_gui satin_messages_check)

# Both files go into one catalogue, so that the window loads one translator.
set(catalogue ${CMAKE_CURRENT_BINARY_DIR}/satin_zh_CN.qm)
add_custom_command(OUTPUT ${catalogue}
    COMMAND Qt6::lrelease -silent -nounfinished ${window_ts} ${messages_ts} -qm ${catalogue}
    DEPENDS ${window_ts} ${messages_ts}
    VERBATIM)
qt_add_resources(satin_gui translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${catalogue})
