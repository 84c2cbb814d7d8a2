# Run by CPack on the staged files. Under /usr, Debian's zsh looks in a folder of another name.

set(zsh ${CPACK_TEMPORARY_DIRECTORY}/product/usr/share/zsh)
if(CPACK_GENERATOR STREQUAL DEB)
  file(RENAME ${zsh}/site-functions ${zsh}/vendor-completions)
endif()
