add_subdirectory(jdk)
add_subdirectory(java)

if(NOT HOTPRIMS_TOOLS)
  return()
endif()

foreach(folder classes javap audit tables doctor tool)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
