# Finds every Message("code", "English", ...) in core, app/skin and app/io below ROOT. Run it with `cmake -P`.
#
#   -DLISTING=FILE        writes the messages as C++ that lupdate understands.
#   -DTRANSLATIONS=FILE   checks that this .ts file translates every one of them.
cmake_minimum_required(VERSION 3.25)

# CMake's lists give ; [ ] and \ a meaning, and its patterns cannot tell an opening quote from a closing one.
# Control characters stand in for all of these while text is being taken apart.
set(ascii 1)
foreach(name IN ITEMS semicolon left_bracket right_bracket backslash quote open close)
    string(ASCII ${ascii} ${name})
    math(EXPR ascii "${ascii} + 1")
endforeach()
set(literal "${open}([^${close}]*)${close}")
set(space "[ \n]*")
set(word "[A-Za-z_][A-Za-z_0-9]*")

function(protect variable)
    string(REPLACE ";" "${semicolon}" text "${${variable}}")
    string(REPLACE "[" "${left_bracket}" text "${text}")
    string(REPLACE "]" "${right_bracket}" text "${text}")
    string(REPLACE "\\" "${backslash}" text "${text}")
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(restore variable)
    string(REPLACE "${semicolon}" ";" text "${${variable}}")
    string(REPLACE "${left_bracket}" "[" text "${text}")
    string(REPLACE "${right_bracket}" "]" text "${text}")
    string(REPLACE "${backslash}" "\\" text "${text}")
    string(REGEX REPLACE "[${quote}${open}${close}]" "\"" text "${text}")
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(complain text)
    restore(text)
    string(REPLACE "\n" " " text "${text}")
    set_property(GLOBAL APPEND_STRING PROPERTY complaints "  ${text}\n")
endfunction()

# Gives a source file without its comments. Each run of adjacent literals is joined, between `open` and `close`.
function(read_source file variable)
    file(READ ${file} text)
    string(REPLACE "\\\\" "${backslash}${backslash}" text "${text}")
    string(REPLACE "\\\"" "${backslash}${quote}" text "${text}")
    protect(text)
    string(REGEX MATCHALL "\"[^\"\n]*\"|'\"'|//[^\n]*|/\\*[^*]*\\*/|[^\"'/]+|." tokens "${text}")
    list(FILTER tokens EXCLUDE REGEX "^/[/*]")
    list(TRANSFORM tokens REPLACE "^\"(.*)\"$" "${open}\\1${close}")
    list(JOIN tokens "" text)
    string(REGEX REPLACE "${close}${space}${open}" "" text "${text}")
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# Complains of any other way to make a message, since its wording would never reach a translator.
function(refuse_other_forms file text)
    string(REGEX REPLACE "(struct|explicit|->) Message|<Message\\(" "" text "${text}")
    set(forms
        # A temporary or a variable whose code or wording is not a literal.
        "[^A-Za-z_]Message[({]${space}[^)} \n][^\n]*"
        "[^A-Za-z_]Message ${word}[({][^(){}=${semicolon}]*${open}[^\n]*"
        # A member that is initialised without naming the type, and a second name for the type.
        "[ \n]m_${word}[({]${open}[a-z0-9-]+${close},${space}${literal}"
        "using ${word} = (satin::)?Message${semicolon}"
        # English that is passed off as a name.
        "verbatim\\(${space}${open}[^${close}]*[a-z] [a-z][^${close}]*${close}")
    foreach(form IN LISTS forms)
        string(REGEX MATCHALL "${form}" uses "${text}")
        foreach(use IN LISTS uses)
            complain("${file}: write this as Message(\"code\", \"English\", ...): ${use}")
        endforeach()
    endforeach()
endfunction()

# Sets `codes`, and `wording_CODE` as the source spells it.
macro(find_messages)
    set(call "([^A-Za-z_]Message( ${word})?[({])${space}${literal},${space}${literal}${space}[,)}]")
    file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/core/*.cpp ${ROOT}/core/*.h ${ROOT}/app/*.cpp ${ROOT}/app/*.h)
    list(FILTER files EXCLUDE REGEX "^app/(cli|gui|python|gegl)/")
    foreach(file IN LISTS files)
        read_source(${ROOT}/${file} text)
        string(REGEX MATCHALL "${call}" calls "${text}")
        foreach(found IN LISTS calls)
            string(REGEX MATCH "${call}" found "${found}")
            set(code "${CMAKE_MATCH_3}")
            set(wording "${CMAKE_MATCH_4}")
            if(NOT code MATCHES "^[a-z0-9]+(-[a-z0-9]+)*$")
                complain("${file}: the code \"${code}\" is not lower-case words joined by hyphens")
            elseif(NOT DEFINED wording_${code})
                list(APPEND codes ${code})
                set(wording_${code} "${wording}")
            elseif(NOT wording STREQUAL wording_${code})
                complain("${file}: ${code} has two wordings: \"${wording}\" and \"${wording_${code}}\"")
            endif()
        endforeach()
        string(REGEX REPLACE "${call}" " " text "${text}")
        refuse_other_forms(${file} "${text}")
    endforeach()
    list(SORT codes)
endmacro()

function(write_listing)
    set(text "")
    foreach(code IN LISTS codes)
        string(APPEND text "QT_TRANSLATE_NOOP3(\"satin::Message\", \"${wording_${code}}\", \"${code}\")\n")
    endforeach()
    restore(text)
    file(WRITE ${LISTING} "${text}")
endfunction()

# Spells the text of an XML element as a C++ literal would.
function(respell variable)
    string(REPLACE "${backslash}" "${backslash}${backslash}" text "${${variable}}")
    string(REPLACE "\n" "${backslash}n" text "${text}")
    string(REGEX REPLACE "&quot${semicolon}|\"" "${backslash}${quote}" text "${text}")
    string(REPLACE "&apos${semicolon}" "'" text "${text}")
    string(REPLACE "&lt${semicolon}" "<" text "${text}")
    string(REPLACE "&gt${semicolon}" ">" text "${text}")
    string(REPLACE "&amp${semicolon}" "&" text "${text}")
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(placeholders_in text variable)
    string(REGEX MATCHALL "%[1-9]" found "${text}")
    list(REMOVE_DUPLICATES found)
    list(SORT found)
    set(${variable} "${found}" PARENT_SCOPE)
endfunction()

function(check_translations)
    file(READ ${TRANSLATIONS} text)
    protect(text)
    string(REPLACE "</message>" ";" entries "${text}")
    foreach(entry IN LISTS entries)
        # An unfinished or obsolete translation has an attribute, and so does not match.
        if(entry MATCHES "<source>([^<]*)</source>.*<comment>([a-z0-9-]+)</comment>.*<translation>([^<]+)<")
            set(english_${CMAKE_MATCH_2} "${CMAKE_MATCH_1}")
            set(translation_${CMAKE_MATCH_2} "${CMAKE_MATCH_3}")
        endif()
    endforeach()

    foreach(code IN LISTS codes)
        respell(english_${code})
        placeholders_in("${wording_${code}}" wanted)
        placeholders_in("${translation_${code}}" found)
        if(NOT DEFINED translation_${code})
            complain("${code} has no finished translation: \"${wording_${code}}\"")
        elseif(NOT english_${code} STREQUAL wording_${code})
            complain("${code} was translated from other English: \"${english_${code}}\"")
        elseif(NOT found STREQUAL wanted)
            complain("${code} has other placeholders in its translation: \"${translation_${code}}\"")
        endif()
    endforeach()
endfunction()

find_messages()
if(NOT codes)
    message(FATAL_ERROR "There are no messages below ${ROOT}")
endif()
if(LISTING)
    write_listing()
endif()
if(TRANSLATIONS)
    check_translations()
endif()

get_property(complaints GLOBAL PROPERTY complaints)
if(complaints)
    message(FATAL_ERROR "Some messages would not reach the window in its language:\n${complaints}"
                        "To translate, build the target update_translations, and fill in what it adds to "
                        "resources/translations/messages_zh_CN.ts.")
endif()
