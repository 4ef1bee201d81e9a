find_package(tomlplusplus REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(ZLIB REQUIRED)

fathom_layer(io PUBLIC fathom_frame
             PRIVATE tomlplusplus::tomlplusplus PNG::PNG JPEG::JPEG OpenEXR::OpenEXR ZLIB::ZLIB)
