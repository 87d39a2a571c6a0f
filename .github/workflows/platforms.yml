# Tests the engine on each desktop system, builds it for phones, and keeps the bundles.
name: platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    name: ${{ matrix.platform }}
    runs-on: ubuntu-24.04
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-amd64, test: "" }
          - { platform: linux-arm64, test: arm64 }
          - { platform: linux-i386, test: i386 }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/natiny
          key: ${{ matrix.platform }}-${{ hashFiles('cmake/libraries/**', 'cmake/libraries.cmake', 'cmake/toolchains/*') }}
      - run: ./dev test ${{ matrix.test }}
      - run: ./dev dist ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: |
            dist/*.zip
            dist/*.deb

  windows:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: windows-amd64, runner: windows-2022, system: MINGW64, packages: "nasm:p" }
          - { platform: windows-arm64, runner: windows-11-arm, system: CLANGARM64, packages: "" }
    env:
      NATINY_CACHE: C:/natiny-cache
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: pwsh
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: ${{ matrix.system }}
          pacboy: cc:p cmake:p ninja:p ${{ matrix.packages }}
      - uses: actions/cache@v4
        with:
          path: C:/natiny-cache
          key: ${{ matrix.platform }}-${{ hashFiles('cmake/libraries/**', 'cmake/libraries.cmake') }}
      - run: cmake --preset release
      - run: cmake --build build --target products portable_tests
      # A runner has Windows's software Direct3D, and no driver for the other two. Those tests that
      # read Debian's fonts are left out too.
      - run: ctest --preset release --label-regex portable --exclude-regex 'vulkan|opengl' --label-exclude fonts
      - run: cmake -DBUILD=build -DOUTPUT=dist -P cmake/dist.cmake
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/*.zip

  apple:
    name: ${{ matrix.platform }}
    runs-on: macos-14
    strategy:
      fail-fast: false
      matrix:
        platform: [macos-arm64, macos-amd64, ios-arm64]
    steps:
      - uses: actions/checkout@v4
      - run: brew install ninja nasm llvm
      - uses: actions/cache@v4
        with:
          path: ~/.cache/natiny
          key: ${{ matrix.platform }}-${{ hashFiles('cmake/libraries/**', 'cmake/libraries.cmake', 'cmake/toolchains/*') }}
      - if: startsWith(matrix.platform, 'macos')
        run: ./dev test ${{ matrix.platform }} --label-exclude fonts
      - run: ./dev dist ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/*.zip

  android:
    name: ${{ matrix.platform }}
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        platform: [android-arm64, android-amd64]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/natiny
          key: ${{ matrix.platform }}-${{ hashFiles('cmake/libraries/**', 'cmake/libraries.cmake', 'cmake/toolchains/*') }}
      - run: ./dev build
      - run: ANDROID_NDK_HOME="$ANDROID_NDK_LATEST_HOME" ./dev dist ${{ matrix.platform }}
      - run: build/natiny ship examples/starfall --platform ${{ matrix.platform }} -o dist/starfall.apk
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: |
            dist/*.zip
            dist/*.apk
