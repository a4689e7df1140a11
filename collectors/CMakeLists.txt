pkg_check_modules(LIBGC REQUIRED IMPORTED_TARGET bdw-gc)
