#pragma once

/// Marks a function of plain loops that is worth compiling twice: for every x86-64, and for those with AVX2.
/// The program picks one as it starts, which is too early for the sanitizers' run-time libraries.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) &&      \
    !defined(__SANITIZE_ADDRESS__)
#define SATIN_VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
#else
#define SATIN_VECTORISED
#endif
