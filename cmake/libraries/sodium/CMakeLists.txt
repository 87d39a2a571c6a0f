# XChaCha20-Poly1305, BLAKE2b and Argon2id, out of libsodium.
cmake_minimum_required(VERSION 3.25)
project(sodium C)

set(root "${SOURCE}/src/libsodium")
set(sources
    crypto_aead/xchacha20poly1305/sodium/aead_xchacha20poly1305.c
    crypto_core/hchacha20/core_hchacha20.c
    crypto_generichash/blake2b/ref/blake2b-compress-ref.c
    crypto_generichash/blake2b/ref/blake2b-ref.c
    crypto_generichash/blake2b/ref/generichash_blake2b.c
    crypto_onetimeauth/poly1305/donna/poly1305_donna.c
    crypto_onetimeauth/poly1305/onetimeauth_poly1305.c
    crypto_pwhash/argon2/argon2-core.c
    crypto_pwhash/argon2/argon2-encoding.c
    crypto_pwhash/argon2/argon2-fill-block-ref.c
    crypto_pwhash/argon2/argon2.c
    crypto_pwhash/argon2/blake2b-long.c
    crypto_pwhash/argon2/pwhash_argon2id.c
    crypto_stream/chacha20/ref/chacha20_ref.c
    crypto_stream/chacha20/stream_chacha20.c
    crypto_verify/sodium/verify.c
    randombytes/randombytes.c
    randombytes/sysrandom/randombytes_sysrandom.c
    sodium/codecs.c
    sodium/runtime.c
    sodium/utils.c)
list(TRANSFORM sources PREPEND "${root}/")
add_library(sodium STATIC ${sources} start.c)
target_include_directories(sodium PRIVATE "${root}/include/sodium")
target_compile_definitions(sodium PRIVATE CONFIGURED SODIUM_STATIC NATIVE_LITTLE_ENDIAN)
target_compile_options(sodium PRIVATE -fno-strict-aliasing -fno-strict-overflow -w)

# Vector code for the cipher, chosen at run time, is what a load from an encrypted pack waits for.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$" AND NOT APPLE)
    set(ssse3 "${root}/crypto_stream/chacha20/dolbeau/chacha20_dolbeau-ssse3.c")
    set(avx2 "${root}/crypto_stream/chacha20/dolbeau/chacha20_dolbeau-avx2.c")
    target_sources(sodium PRIVATE "${ssse3}" "${avx2}"
        "${root}/crypto_onetimeauth/poly1305/sse2/poly1305_sse2.c")
    set_source_files_properties("${ssse3}" PROPERTIES COMPILE_OPTIONS -mssse3)
    set_source_files_properties("${avx2}" PROPERTIES COMPILE_OPTIONS -mavx2)
    target_compile_definitions(sodium PRIVATE HAVE_CPUID HAVE_AVX_ASM HAVE_TI_MODE
        HAVE_EMMINTRIN_H HAVE_PMMINTRIN_H HAVE_TMMINTRIN_H HAVE_SMMINTRIN_H HAVE_AVXINTRIN_H
        HAVE_AVX2INTRIN_H)
    # The hashes share those switches, so they need their own vector code.
    set(blake "${root}/crypto_generichash/blake2b/ref/blake2b-compress")
    set(argon "${root}/crypto_pwhash/argon2/argon2-fill-block")
    target_sources(sodium PRIVATE "${blake}-ssse3.c" "${blake}-sse41.c" "${blake}-avx2.c"
        "${argon}-ssse3.c" "${argon}-avx2.c")
    set_source_files_properties("${blake}-ssse3.c" "${argon}-ssse3.c"
        PROPERTIES COMPILE_OPTIONS -mssse3)
    set_source_files_properties("${blake}-sse41.c" PROPERTIES COMPILE_OPTIONS -msse4.1)
    set_source_files_properties("${blake}-avx2.c" "${argon}-avx2.c"
        PROPERTIES COMPILE_OPTIONS -mavx2)
endif()

set(headers core export utils crypto_aead_xchacha20poly1305 crypto_generichash_blake2b
    crypto_pwhash_argon2id)
list(TRANSFORM headers REPLACE "(.+)" "${root}/include/sodium/\\1.h")
install(TARGETS sodium)
install(FILES ${headers} DESTINATION include/sodium)
