# A script. Writes the class files in the folder CLASSES to OUTPUT, as native/entry/boot_classes.hpp
# declares them.

file(GLOB_RECURSE files ${CLASSES}/*.class)
set(bridge ${files})
list(FILTER bridge INCLUDE REGEX /Bridge.class$)
list(REMOVE_ITEM files ${bridge})

foreach(file ${files} ${bridge})
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${bytes})
  string(APPEND classes "      \"${bytes}\"sv,\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"native/entry/boot_classes.hpp\"

std::span<const std::string_view> hotprims::native::boot_classes() {
  using namespace std::string_view_literals;
  static constexpr std::string_view kFiles[] = {
${classes}  };
  return kFiles;
}
")
