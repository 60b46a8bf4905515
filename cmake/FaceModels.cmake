# Fetches three of MediaPipe's models (Apache-2.0) from Google's npm packages, and writes them as a C++ file for
# app/skin/network/models.h. To build without a network, put the archives into SATIN_MODEL_FOLDER first.

set(SATIN_MODEL_FOLDER ${PROJECT_BINARY_DIR}/models CACHE PATH "Where the archives of the face models are kept")

# Appends the function `name` to the variable `code`. Any further arguments say where in `file` the model lies.
function(satin_embed_model name package version sha256 file)
    set(archive ${SATIN_MODEL_FOLDER}/mediapipe-${package}-${version}.tgz)
    if(NOT EXISTS ${archive})
        message(STATUS "Fetching @mediapipe/${package}")
        file(MAKE_DIRECTORY ${SATIN_MODEL_FOLDER})
        execute_process(COMMAND npm pack --silent --prefer-offline --ignore-scripts @mediapipe/${package}@${version}
                        WORKING_DIRECTORY ${SATIN_MODEL_FOLDER} OUTPUT_QUIET)
    endif()

    set(bytes "")
    if(EXISTS ${archive})
        file(SHA256 ${archive} actual)
        if(NOT actual STREQUAL sha256)
            message(FATAL_ERROR "${archive} is not the expected file. Delete it, and configure again.")
        endif()
        set(unpacked ${CMAKE_CURRENT_BINARY_DIR}/${package})
        file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${unpacked} PATTERNS package/${file})
        file(READ ${unpacked}/package/${file} bytes ${ARGN} HEX)
        file(REMOVE_RECURSE ${unpacked})
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${bytes})
    else()
        message(WARNING "npm could not fetch @mediapipe/${package}, so this build cannot find faces. "
                        "Install npm, check the network, and configure again.")
    endif()
    set(code "${code}
std::string_view ${name}()
{
    alignas(16) static const char bytes[] = \"${bytes}\";
    return {bytes, sizeof bytes - 1};
}
" PARENT_SCOPE)
endfunction()

function(satin_write_face_models output)
    set(code "")
    satin_embed_model(faceDetectorModel face_detection 0.4.1657300184
                      a118cde74923dc4435257fbfbb613464a0f58d115dff6314d4ff96c8aebf6419
                      face_detection_full_range.tflite)
    # The package's loader script gives these numbers for face_landmark.tflite.
    satin_embed_model(faceMeshModel face_mesh 0.4.1657299874
                      c08a7e0742a326285da666cf81d77c8b6f3a181a2ee948cadaf166008e0d3bc7
                      face_mesh_solution_packed_assets.data OFFSET 2495952 LIMIT 1241896)
    satin_embed_model(personModel selfie_segmentation 0.1.1675465747
                      7767b33eaa68990ee06c28bbb89f39a13a47ebb07ff0f1fd4947d9e817bb9bf9
                      selfie_segmentation.tflite)
    file(WRITE ${output}.new "#include \"skin/network/models.h\"\n\nnamespace satin::skin {\n${code}\n}\n")
    file(COPY_FILE ${output}.new ${output} ONLY_IF_DIFFERENT)
    file(REMOVE ${output}.new)
endfunction()
