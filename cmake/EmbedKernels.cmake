# Run as a script: writes OUTPUT, the definition of kernelSource() for the files in KERNELS.
set(code "#include \"kernel_sources.h\"\n\nstd::string_view satin::opencl::kernelSource(std::string_view fileName)\n{\n")
foreach(path IN LISTS KERNELS)
    cmake_path(GET path FILENAME name)
    file(READ ${path} text)
    string(APPEND code "    if (fileName == \"${name}\")\n        return R\"kernel(${text})kernel\";\n")
endforeach()
file(WRITE ${OUTPUT} "${code}    return {};\n}\n")
