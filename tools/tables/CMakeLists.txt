hotprims_library(tools_tables
  SOURCES bound.cpp generate.cpp tables.cpp
  USES tools_javap launcher_jdk tools_support native_tables)
# The VM looks for a built-in agent among the program's own exports.
target_link_options(tools_tables INTERFACE
                    LINKER:--export-dynamic-symbol=Agent_OnLoad_hotprims_tables)
