find_package(TBB REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)
fathom_layer(cpu PUBLIC fathom_frame PRIVATE TBB::tbb PkgConfig::Highway)
