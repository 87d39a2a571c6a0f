# shellcheck shell=sh
# shellcheck disable=SC2034 # need_packages reads the lists by name.
# The system packages that each job needs, by their Debian names, and a way to install them.

packages_tools="build-essential cmake ninja-build pkg-config nasm ca-certificates xz-utils
    debian-archive-keyring"

# Headers for the window system and sound libraries that SDL opens at run time.
packages_desktop="libx11-dev libxext-dev libxcursor-dev libxi-dev libxfixes-dev
    libxrandr-dev libxss-dev libwayland-dev libxkbcommon-dev libdecor-0-dev libegl-dev libgl-dev
    libgles-dev libasound2-dev libpulse-dev libpipewire-0.3-dev libdbus-1-dev libudev-dev
    libibus-1.0-dev"

packages_build="$packages_tools $packages_desktop"

# Graphics drivers. Mesa's include software ones, for a machine with no GPU.
packages_run="libvulkan1 mesa-vulkan-drivers libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri"

packages_test="sox vorbis-tools lame flac pulseaudio pulseaudio-utils
    libcmocka-dev vulkan-validationlayers xvfb openbox weston xdotool wmctrl x11-apps
    x11-utils x11-xkb-utils xclip imagemagick spirv-tools glslang-tools clang fonts-dejavu-core
    fonts-wqy-microhei fonts-lohit-deva fonts-noto-color-emoji libharfbuzz-bin unicode-data
    gltfpack git unzip chromium jq locales
    aapt android-framework-res zipalign apksigner libplist-utils icnsutils icoutils lld"

# Other platforms' compilers, what runs their programs, and what their tests read.
packages_windows="gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32"
packages_arm64="g++-aarch64-linux-gnu libwayland-bin"
packages_i386="g++-i686-linux-gnu libwayland-bin"
packages_web="python3"
packages_browser="chromium nodejs unzip fonts-dejavu-core fonts-wqy-microhei fonts-lohit-deva"
packages_wine="wine wine64 xvfb openbox xdotool x11-apps imagemagick unzip fonts-dejavu-core
    fonts-wqy-microhei fonts-lohit-deva"
packages_qemu="qemu-user sox vorbis-tools lame flac imagemagick gltfpack unicode-data bzip2
    libharfbuzz-bin fonts-dejavu-core fonts-wqy-microhei fonts-lohit-deva"

packages_fuzz="clang libclang-rt-dev llvm libcmocka-dev imagemagick gltfpack fonts-dejavu-core
    fonts-wqy-microhei fonts-lohit-deva fonts-noto-color-emoji"

packages_coverage="gcovr"

packages_lint="clang-format clang-tidy lua-check shellcheck git"

packages_bench="libphysfs-dev zip libbullet-dev libode-dev libopenal-dev love time glslang-dev"

# need_packages GROUP...
need_packages() {
    wanted=
    for group; do
        eval "wanted=\"\$wanted \$packages_$group\""
    done

    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. If the build fails, install your system's equivalents of:"
        echo "$wanted" | xargs | fold -s -w 100
        return
    fi

    missing=
    for package in $wanted; do
        dpkg-query --show --showformat '${Status}\n' "$package" 2>/dev/null |
            grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

    as_root=
    [ "$(id -u)" -eq 0 ] || as_root=sudo
    echo "Installing:$missing"
    # One unreachable repository fails the update, though the packages may be in another.
    $as_root apt-get update -qq || true
    # shellcheck disable=SC2086 # A list of names.
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        -o DPkg::Lock::Timeout=300 $missing >/dev/null
}
