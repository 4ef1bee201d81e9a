find_package(ZLIB REQUIRED)

fathom_layer(job PUBLIC fathom_io fathom_frame PRIVATE ZLIB::ZLIB)
