add_subdirectory(jdk)
add_subdirectory(java)
