<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tinyhop</groupId>
    <artifactId>tinyhop</artifactId>
    <version>3.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>audit</artifactId>
  <description>The record of who did what</description>

  <dependencies>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>identity</artifactId>
    </dependency>
  </dependencies>
</project>
