<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tinyhop</groupId>
    <artifactId>tinyhop</artifactId>
    <version>3.0.0</version>
  </parent>

  <artifactId>auth-service</artifactId>
  <description>Accounts and sign-in</description>

  <dependencies>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>domains</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-oidc</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-mailer</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>web</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>limits</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-smallrye-jwt-build</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>events</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
