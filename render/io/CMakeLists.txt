find_package(tomlplusplus REQUIRED)
find_package(Iconv REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
# OpenEXR's CMake files complain on Debian unless its Python bindings are installed.
pkg_check_modules(OpenEXR REQUIRED IMPORTED_TARGET GLOBAL OpenEXR>=3)
find_package(ZLIB REQUIRED)

fathom_layer(io PUBLIC fathom_frame
             PRIVATE tomlplusplus::tomlplusplus Iconv::Iconv PNG::PNG JPEG::JPEG PkgConfig::OpenEXR ZLIB::ZLIB)
