# Read as llama.cpp's build begins. Its source stays as it came: a patched copy of one file is
# compiled in that file's place, and a patch that no longer fits exactly stops the build.
function(hook_in kernel)
    set(original "${CMAKE_SOURCE_DIR}/ggml/src/ggml-cpu/ggml-cpu.c")
    set(patched "${CMAKE_BINARY_DIR}/ggml-cpu.c")
    execute_process(
        COMMAND patch --force --fuzz=0 "--output=${patched}.new" "${original}"
        INPUT_FILE "${kernel}/hook.patch"
        COMMAND_ERROR_IS_FATAL ANY)
    file(COPY_FILE "${patched}.new" "${patched}" ONLY_IF_DIFFERENT)
    set_source_files_properties("${patched}" TARGET_DIRECTORY ggml-cpu
        PROPERTIES INCLUDE_DIRECTORIES "${kernel}")

    get_target_property(sources ggml-cpu SOURCES)
    list(FILTER sources EXCLUDE REGEX "/ggml-cpu\\.c$")
    list(APPEND sources "${patched}")
    if(NOT GGML_AVX)
        list(APPEND sources "${kernel}/matmul.cpp")
    endif()
    set_target_properties(ggml-cpu PROPERTIES SOURCES "${sources}")
    if(WIN32)
        target_link_libraries(ggml-cpu PRIVATE synchronization)
    endif()
endfunction()

set(PANDU_KERNEL "${CMAKE_CURRENT_LIST_DIR}")
cmake_language(DEFER CALL hook_in "${PANDU_KERNEL}")
