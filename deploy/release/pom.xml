<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tinyhop</groupId>
    <artifactId>tinyhop</artifactId>
    <version>3.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>release</artifactId>
  <packaging>pom</packaging>
  <description>An archive that runs with no compile</description>

  <!-- Listed so that Maven builds them first. -->
  <dependencies>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>runner</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>auth-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>link-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>redirect-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>counter-worker</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.tinyhop</groupId>
      <artifactId>expiry-job</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>archive.xml</descriptor>
              </descriptors>
              <finalName>tinyhop-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
