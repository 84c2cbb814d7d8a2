# Run by CPack on the staged files.

file(GLOB_RECURSE jar ${CPACK_TEMPORARY_DIRECTORY}/hotprims.jar)
if(CPACK_HOTPRIMS_JAR)  # scripts/package has one with the libraries for glibc 2.17.
  file(COPY_FILE ${CPACK_HOTPRIMS_JAR} ${jar})
endif()

# Under /usr, Debian's zsh looks in a folder of another name.
if(CPACK_GENERATOR STREQUAL DEB)
  cmake_path(SET zsh NORMALIZE ${jar}/../../share/zsh)
  file(RENAME ${zsh}/site-functions ${zsh}/vendor-completions)
endif()
