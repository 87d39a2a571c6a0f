# Every third-party library: its version, licence and origins. The notices are made from this table.
#
#   TITLE, VERSION, SPDX  its name, version and licence, as the notices print them
#   NOTICE    the files in its sources that hold the licence
#   DEBIAN    its source package in Debian 13, tried first where apt is present
#   UPSTREAM  its authors' archive of the same version, tried next
#   NEEDS     libraries of this table that it is built against
#   ARCHIVES  what cmake/libraries/<name>/CMakeLists.txt installs, in link order
#   DATA      it installs only headers or data, which this machine makes once for every target

include("${CMAKE_CURRENT_LIST_DIR}/library_cache.cmake")

if(WIN32)
    natiny_library(directx
        TITLE "DirectX-Headers" VERSION 1.614.1 SPDX "MIT" NOTICE LICENSE
        DEBIAN directx-headers
        UPSTREAM https://github.com/microsoft/DirectX-Headers/archive/refs/tags/v1.614.1.tar.gz
        DATA)
    set(sdl_needs directx)
endif()
if(EMSCRIPTEN) # The browser does all of SDL's work.
    add_library(library::sdl INTERFACE IMPORTED GLOBAL)
else()
    set(sdl_release VERSION 3.2.10 DEBIAN libsdl3)
    if(ANDROID OR APPLE) # Debian's copy has neither the activity nor Metal's compiled shaders.
        set(sdl_release VERSION 3.2.10-upstream)
    endif()
    natiny_library(sdl
        TITLE "SDL" ${sdl_release} SPDX "Zlib" NOTICE LICENSE.txt
        UPSTREAM https://github.com/libsdl-org/SDL/releases/download/release-3.2.10/SDL3-3.2.10.tar.gz
        NEEDS ${sdl_needs}
        ARCHIVES SDL3)
endif()
natiny_library(lua
    TITLE "Lua" VERSION 5.4.7 SPDX "MIT" NOTICE src/lua.h
    DEBIAN lua5.4
    UPSTREAM https://www.lua.org/ftp/lua-5.4.7.tar.gz
    ARCHIVES lua)
natiny_library(zlib
    TITLE "zlib" VERSION 1.3.1 SPDX "Zlib" NOTICE LICENSE
    DEBIAN zlib
    UPSTREAM https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
    ARCHIVES z)
natiny_library(png
    TITLE "libpng" VERSION 1.6.48 SPDX "libpng-2.0" NOTICE LICENSE
    DEBIAN libpng1.6
    UPSTREAM https://github.com/pnggroup/libpng/archive/refs/tags/v1.6.48.tar.gz
    NEEDS zlib
    ARCHIVES png)
natiny_library(jpeg
    TITLE "libjpeg-turbo" VERSION 2.1.5 SPDX "IJG AND BSD-3-Clause AND Zlib"
    NOTICE LICENSE.md README.ijg
    DEBIAN libjpeg-turbo
    UPSTREAM https://github.com/libjpeg-turbo/libjpeg-turbo/archive/refs/tags/2.1.5.tar.gz
    ARCHIVES jpeg)
natiny_library(stb
    TITLE "stb_image" VERSION 2.30 SPDX "MIT OR Unlicense" NOTICE LICENSE
    DEBIAN libstb
    UPSTREAM https://github.com/nothings/stb/archive/5c20573.tar.gz
    DATA)
natiny_library(freetype
    TITLE "FreeType" VERSION 2.13.3 SPDX "FTL" NOTICE docs/FTL.TXT
    DEBIAN freetype
    UPSTREAM https://download.savannah.gnu.org/releases/freetype/freetype-2.13.3.tar.xz
    NEEDS png zlib
    ARCHIVES freetype)
natiny_library(harfbuzz
    TITLE "HarfBuzz" VERSION 10.2.0 SPDX "MIT-Modern-Variant" NOTICE COPYING
    DEBIAN harfbuzz
    UPSTREAM https://github.com/harfbuzz/harfbuzz/releases/download/10.2.0/harfbuzz-10.2.0.tar.xz
    ARCHIVES harfbuzz)
natiny_library(unibreak
    TITLE "libunibreak" VERSION 6.1 SPDX "Zlib" NOTICE LICENCE
    DEBIAN libunibreak
    UPSTREAM https://github.com/adah1972/libunibreak/archive/refs/tags/libunibreak_6_1.tar.gz
    ARCHIVES unibreak)
natiny_library(font
    TITLE "Atkinson Hyperlegible" VERSION 2021-04-30 SPDX "OFL-1.1" NOTICE OFL.txt
    DEBIAN fonts-atkinson-hyperlegible
    UPSTREAM https://github.com/googlefonts/atkinson-hyperlegible/archive/1cb3116.tar.gz
    DATA)
# Unicode's archive only links to its licence. This small package holds the text.
natiny_get_source(unicode-ident 1.0.13 rust-unicode-ident
    https://github.com/dtolnay/unicode-ident/archive/refs/tags/1.0.13.tar.gz unicode_terms)
natiny_library(unicode
    TITLE "Unicode Character Database, copyright 2023 Unicode, Inc., version"
    VERSION 15.1.0 SPDX "Unicode-DFS-2016" NOTICE "${unicode_terms}/LICENSE-UNICODE"
    DEBIAN unicode-data
    UPSTREAM https://www.unicode.org/Public/15.1.0/ucd/UCD.zip
    DATA)
natiny_library(ogg
    TITLE "libogg" VERSION 1.3.5 SPDX "BSD-3-Clause" NOTICE COPYING
    DEBIAN libogg
    UPSTREAM https://downloads.xiph.org/releases/ogg/libogg-1.3.5.tar.gz
    ARCHIVES ogg)
natiny_library(vorbis
    TITLE "libvorbis" VERSION 1.3.7 SPDX "BSD-3-Clause" NOTICE COPYING
    DEBIAN libvorbis
    UPSTREAM https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.gz
    NEEDS ogg
    ARCHIVES vorbis)
natiny_library(miniaudio
    TITLE "miniaudio" VERSION 0.11.22 SPDX "Unlicense OR MIT-0" NOTICE LICENSE
    DEBIAN miniaudio
    UPSTREAM https://github.com/mackron/miniaudio/archive/refs/tags/0.11.22.tar.gz
    ARCHIVES miniaudio)
# The measurements are free for any use that credits their authors, as this title does.
natiny_library(kemar
    TITLE "KEMAR measurements by Bill Gardner and Keith Martin, copyright 1994 MIT Media Laboratory, from libmysofa"
    VERSION 1.3.3 SPDX "LicenseRef-MIT-KEMAR AND BSD-3-Clause"
    NOTICE LICENSE
    DEBIAN libmysofa
    UPSTREAM https://github.com/hoene/libmysofa/archive/refs/tags/v1.3.3.tar.gz
    DATA)
natiny_library(yyjson
    TITLE "yyjson" VERSION 0.10.0 SPDX "MIT" NOTICE LICENSE
    DEBIAN yyjson
    UPSTREAM https://github.com/ibireme/yyjson/archive/refs/tags/0.10.0.tar.gz
    ARCHIVES yyjson)
natiny_library(meshoptimizer
    TITLE "meshoptimizer" VERSION 0.22 SPDX "MIT" NOTICE LICENSE.md
    DEBIAN meshoptimizer
    UPSTREAM https://github.com/zeux/meshoptimizer/archive/refs/tags/v0.22.tar.gz
    ARCHIVES meshoptimizer)
natiny_library(zstd
    TITLE "Zstandard" VERSION 1.5.7 SPDX "BSD-3-Clause" NOTICE LICENSE
    DEBIAN libzstd
    UPSTREAM https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
    ARCHIVES zstd)
natiny_library(sodium
    TITLE "libsodium" VERSION 1.0.18 SPDX "ISC" NOTICE LICENSE
    DEBIAN libsodium
    UPSTREAM https://github.com/jedisct1/libsodium/archive/refs/tags/1.0.18.tar.gz
    ARCHIVES sodium)

# The interpreter that runs our generators, on this machine whatever the target.
natiny_provide(lua ${NATINY_lua_VERSION} host "" prefix)
set(NATINY_LUA "${prefix}/bin/lua")
if(CMAKE_HOST_WIN32)
    string(APPEND NATINY_LUA .exe)
endif()
