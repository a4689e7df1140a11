# `cpack` in the build folder makes a Debian package.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gclab maintainers")
set(CPACK_PACKAGE_DESCRIPTION
"gclab runs workloads on interchangeable collectors, among them models of Boehm,
Mono's SGen and .NET, and measures pauses, promotion, survival and cache misses.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

# dpkg-shlibdeps finds the linked libraries. It cannot see PAPI, which is opened with dlopen.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libpapi${GCLAB_PAPI_VERSION}, gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "valgrind, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "python3-matplotlib, mono-runtime, mono-mcs, bash-completion, cmake, gcc, pkgconf, libgc-dev")
include(CPack)
