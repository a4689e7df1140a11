pkg_check_modules(LIBGC REQUIRED IMPORTED_TARGET bdw-gc)
gclab_add_collector(real-libgc LIBRARIES PkgConfig::LIBGC VARIANTS 2)
