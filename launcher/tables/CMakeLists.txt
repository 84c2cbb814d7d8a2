hotprims_library(launcher_tables
  SOURCES bound.cpp generate.cpp tables.cpp
  USES launcher_javap launcher_jdk launcher_support native_tables)
# The VM looks for a built-in agent among the program's own exports.
target_link_options(launcher_tables INTERFACE
                    LINKER:--export-dynamic-symbol=Agent_OnLoad_hotprims_tables)
