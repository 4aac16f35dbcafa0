<?xml version="1.0" encoding="UTF-8"?>
<!-- The JVM puts this jar on the application's class path. All but the entry point lies under isolated/, where only
     IsolatedLoader looks. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>agent</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory/>
      <includes>
        <include>io/shadowheap/agent/boot/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory>isolated</outputDirectory>
      <excludes>
        <exclude>io/shadowheap/agent/boot/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>isolated</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes>
          <exclude>**/*.so</exclude>
          <exclude>**/*.dylib</exclude>
          <exclude>**/*.dll</exclude>
          <exclude>**/module-info.class</exclude>
          <exclude>META-INF/MANIFEST.MF</exclude>
          <exclude>META-INF/maven/**</exclude>
          <exclude>common/message/**</exclude>
          <exclude>org/apache/kafka/clients/admin/**</exclude>
          <exclude>org/apache/kafka/clients/consumer/internals/**</exclude>
          <exclude>org/apache/kafka/shaded/**</exclude>
        </excludes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
