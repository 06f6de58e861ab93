<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tinyhop</groupId>
    <artifactId>tinyhop</artifactId>
    <version>3.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>outbound</artifactId>
  <description>Requests to addresses that users have chosen</description>

  <dependencies>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>service</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>links</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.client5</groupId>
      <artifactId>httpclient5</artifactId>
      <version>5.5.1</version>
    </dependency>
  </dependencies>
</project>
