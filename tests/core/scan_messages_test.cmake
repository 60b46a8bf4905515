# The build's check of messages must refuse each way in which one could stay English.
#   cmake -DSCANNER=cmake/ScanMessages.cmake -DFOLDER=scratch -P scan_messages_test.cmake
cmake_minimum_required(VERSION 3.25)

set(source [[
// Message("in-comment", "is not one")
Message tooBig() { return Message(
    "too-big", "\"%1\" is [too] big; "
               "see http://x, not %2", name, ' '); }
]])
set(entry [[<message><source>&quot;%1&quot; is [too] big; see http://x, not %2</source>
<comment>too-big</comment><translation>%2 %1</translation></message>]])

# Scans the source above with one more line, against the entry above with one part replaced.
function(expect complaint line old new)
    file(WRITE ${FOLDER}/core/sample.cpp "${source}${line}\n")
    string(REPLACE "${old}" "${new}" changed "${entry}")
    file(WRITE ${FOLDER}/sample.ts "${changed}")
    execute_process(COMMAND ${CMAKE_COMMAND} -DROOT=${FOLDER} -DTRANSLATIONS=${FOLDER}/sample.ts -P ${SCANNER}
                    RESULT_VARIABLE failed ERROR_VARIABLE output)
    if((complaint AND NOT (failed AND output MATCHES "${complaint}")) OR (failed AND NOT complaint))
        message(SEND_ERROR "Expected \"${complaint}\" for ${line}${new}, but the scan said: ${output}")
    endif()
endfunction()

expect("" "" "" "")
expect("too-big has no finished translation" "" "<translation>" "<translation type=\"unfinished\">")
expect("too-big has no finished translation" "" "%2 %1" "")
expect("too-big has other placeholders" "" "%2 %1" "%1")
expect("too-big was translated from other English" "" "big;" "large;")
expect("is-new has no finished translation" [[note(Message("is-new", "new"));]] "" "")
expect("is-new has no finished translation" [[const Message named{"is-new", "new"};]] "" "")
expect("too-big has two wordings" [[note(Message("too-big", "too big"));]] "" "")
expect("not lower-case words" [[note(Message("Too_Big", "too big"));]] "" "")
foreach(line IN ITEMS
        [[note(Message(code, "a wording"))]]
        [[note(Message("a-code", wording))]]
        [[note(Message("a-code", "in " SATIN_VERSION))]]
        [[note(Message("a-code", R"(raw)"))]]
        [[const Message named(code, "a wording")]]
        [[Thing::Thing() : m_label("a-code", "a wording") {}]]
        [[using Text = Message;]]
        [[note(Message::verbatim("plain words"))]])
    expect("write this as Message" "${line}" "" "")
endforeach()
