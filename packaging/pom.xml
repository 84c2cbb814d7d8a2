<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>hotprims</groupId>
  <artifactId>hotprims</artifactId>
  <version>@PROJECT_VERSION@</version>
  <name>hotprims</name>
  <description>@PROJECT_DESCRIPTION@</description>
</project>
